find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

add_library(brume_scene STATIC
    camera.c file.c flags.c reference.c scene.c schema.c sections.c settings.c tonemap.c tree.c
    value.c words.c)
target_compile_definitions(brume_scene PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(brume_scene PUBLIC brume_io brume m PRIVATE PkgConfig::YAML)
