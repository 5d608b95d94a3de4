# Language level, warnings and floating-point rules for every target of the project.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    # Compilers contract a*b+c in different places, which would change bits between builds.
    add_compile_options(-ffp-contract=off -fno-math-errno)
    add_compile_options(
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef -Wvla
        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${BRUME_WERROR}>:-Werror>)
    if(MINGW)
        # Its isnan and isfinite convert a double to a float in a branch that they do not take.
        add_compile_options(-Wno-float-conversion)
    endif()
endif()

if(BRUME_SANITIZE)
    add_compile_options(-fsanitize=${BRUME_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_compile_definitions(BRM_QUICK_BUILD)
    add_link_options(-fsanitize=${BRUME_SANITIZE})
endif()
