find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(BRUME_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH
    "Third-party sample files; the cases that need them are skipped when it is absent")

add_subdirectory(support)

# brume_test(NAME [LIBRARY...]) makes the cmocka program test_NAME from test_NAME.c.
function(brume_test name)
    add_executable(test_${name} test_${name}.c)
    set_target_properties(test_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_${name} PRIVATE brume_test_support ${ARGN})
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

add_subdirectory(core)
add_subdirectory(d3d9)
add_subdirectory(examples)
add_subdirectory(portability)
if(BRUME_TOOLS)
    add_subdirectory(io)
    add_subdirectory(scene)
    add_subdirectory(cli)
    add_subdirectory(document)
    add_subdirectory(live)
    add_subdirectory(sketch)
endif()
if(BRUME_VIEWER AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_subdirectory(viewer)
endif()
add_subdirectory(sky)
if(TARGET brume_headless)
    add_subdirectory(gl)
endif()
add_subdirectory(shader)
