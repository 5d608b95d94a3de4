# Nothing here depends on this build's instrumentation, so a sanitized build need not repeat it.
if(BRUME_SANITIZE)
    return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})

# Adds the test NAME_build, which builds host_project in the folder NAME before the test NAME runs.
function(brume_test_builds_host_project name)
    add_test(NAME ${name}_build COMMAND ${CMAKE_CTEST_COMMAND}
        --build-and-test ${here}/host_project ${name} --build-noclean
        --build-generator ${CMAKE_GENERATOR}
        --build-options -DCMAKE_BUILD_TYPE=Release -DBRUME_WERROR=${BRUME_WERROR}
                        -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER} ${ARGN})
    set_tests_properties(${name}_build PROPERTIES FIXTURES_SETUP ${name} COST 100)
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED ${name})
endfunction()

foreach(language glsl330 glsl450 essl300 hlsl)
    add_test(NAME model_as_${language}
             COMMAND ${here}/shaders.sh ${PROJECT_SOURCE_DIR}/src/kernel ${language})
    brume_test_needs(model_as_${language} glslangValidator)
endforeach()

if(TARGET brume_spirv)
    add_test(NAME passes_as_hlsl COMMAND ${here}/passes.sh ${PROJECT_BINARY_DIR}/passes)
    brume_test_needs(passes_as_hlsl spirv-cross spirv-val)
endif()

# Each header is a translation unit of its own, so each must include what it uses.
enable_language(CXX)
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/brume/*.h)
set(strict -fsyntax-only -I${PROJECT_SOURCE_DIR}/include -pedantic-errors -Werror
           -Wall -Wextra -Wconversion -Wshadow -Wundef -Wno-unused-function)
add_test(NAME headers_as_c11 COMMAND ${CMAKE_C_COMPILER} ${strict} -std=c11 -x c ${headers})
foreach(year 11 20)
    add_test(NAME headers_as_cxx${year} COMMAND ${CMAKE_CXX_COMPILER} ${strict}
             -Wold-style-cast -Wzero-as-null-pointer-constant -std=c++${year} -x c++ ${headers})
endforeach()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

foreach(name brume sky gl vulkan spirv comp scene pipeline)
    if(TARGET brume::${name} AND brume_builds_both)
        string(TOUPPER BRUME_${name}_API macro)
        string(REPLACE BRUME_BRUME BRUME macro ${macro})
        string(REPLACE VULKAN VK macro ${macro})
        add_test(NAME shared_${name} COMMAND ${here}/library.sh $<TARGET_FILE:brume::${name}>
                 ${PROJECT_SOURCE_DIR}/include/brume ${CMAKE_CXX_COMPILER} ${macro})
    endif()
endforeach()

# On Arm itself, the core's own tests run NEON.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    add_executable(compare_floats compare_floats.c)
    set_target_properties(compare_floats PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(compare_floats PRIVATE m)

    add_test(NAME neon COMMAND ${here}/neon.sh
        neon/fingerprint $<TARGET_FILE:fingerprint> $<TARGET_FILE:compare_floats>)
    # Optimising the kernels fully would take longer than all the tests that run them.
    brume_test_builds_host_project(neon "-DCMAKE_C_FLAGS_RELEASE=-O1 -DBRM_QUICK_BUILD"
        -DCMAKE_TOOLCHAIN_FILE=${PROJECT_SOURCE_DIR}/cmake/aarch64-linux-gnu.cmake)
    foreach(test neon_build neon)
        brume_test_needs(${test} aarch64-linux-gnu-gcc qemu-aarch64)
    endforeach()
endif()
