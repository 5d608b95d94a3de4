find_package(OpenMP REQUIRED COMPONENTS C)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

add_executable(brume_cli
    main.c arguments.c backend.c outputs.c remarks.c studio.c view.c workers.c
    apply.c frame.c frame_depth.c sky_ring.c
    render.c first_picture.c
    info.c info_ies.c info_model.c probe.c shader.c
    plot.c plot_air.c plot_curves.c chart.c chart_map.c)
set_target_properties(brume_cli PROPERTIES OUTPUT_NAME brume)
target_compile_definitions(brume_cli PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(brume_cli PRIVATE
    brume_scene brume_io OpenMP::OpenMP_C PkgConfig::CAIRO PkgConfig::JANSSON m)
if(TARGET brume_headless)
    target_compile_definitions(brume_cli PRIVATE BRUME_HAS_GL)
    target_link_libraries(brume_cli PRIVATE brume_headless)
endif()
install(TARGETS brume_cli)
