# Always shared, so that a program need not know what the renderer links. It exports scene.h alone,
# and so builds its own copy of the core's handling of descriptors.
add_library(brume_sketch_descriptor OBJECT ../../core/descriptor.c)
target_include_directories(brume_sketch_descriptor PRIVATE ../.. ${PROJECT_SOURCE_DIR}/include)
# clang-tidy misreads va_start the second time that it meets a file.
set_target_properties(brume_sketch_descriptor PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

add_library(brume_sketch SHARED
    checks.c fields.c lights.c marks.c pen.c picture.c setting.c shapes.c sketch.c store.c
    $<TARGET_OBJECTS:brume_sketch_descriptor>)
add_library(brume::scene ALIAS brume_sketch)
set_target_properties(brume_sketch PROPERTIES OUTPUT_NAME brume-scene
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} INSTALL_RPATH $ORIGIN)
target_compile_definitions(brume_sketch PRIVATE _POSIX_C_SOURCE=200809L
    "BRUME_SCENE_API=__attribute__((visibility(\"default\")))")
target_link_libraries(brume_sketch PUBLIC brume_sky brume PRIVATE brume_scene)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # The C++ library's templates, which the EXR code uses, ignore hidden visibility.
    target_link_options(brume_sketch PRIVATE LINKER:--exclude-libs,ALL)
endif()
if(BRUME_SANITIZE AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    # Clang leaves the sanitizers to the program, and a C program lacks those for the EXR code.
    target_link_options(brume_sketch INTERFACE -fsanitize-link-c++-runtime)
    target_link_libraries(brume_sketch INTERFACE stdc++)
endif()
install(TARGETS brume_sketch)
