find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)

add_library(brume_config STATIC
    assets.c cache.c camera.c camera_file.c check.c file.c flags.c frame_list.c idle.c keyframes.c
    migrate.c node.c noise.c numbered.c objects.c points.c reference.c rows.c scatter.c scene.c
    schema.c sections.c sequence.c settings.c tonemap.c tree.c value.c volumes.c words.c)
# GCC makes vectors of a loop that divides only if it may assume that nothing traps.
set_source_files_properties(tonemap.c PROPERTIES
    COMPILE_OPTIONS $<$<C_COMPILER_ID:GNU>:-fno-trapping-math>)
target_compile_definitions(brume_config PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(brume_config PUBLIC brume_render PRIVATE PkgConfig::YAML OpenMP::OpenMP_C)
