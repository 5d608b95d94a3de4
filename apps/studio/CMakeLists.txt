# What brume and brume-view share: from a scene to its finished picture.
find_package(OpenMP REQUIRED COMPONENTS C)

add_library(brume_studio STATIC
    backend.c measured.c outputs.c remarks.c stamps.c studio.c view.c workers.c
    frame.c frame_depth.c camera_fit.c sky_ring.c
    edges.c edges_air.c resample.c resample_grid.c silhouette.c
    shoot.c first_picture.c)
target_include_directories(brume_studio PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(brume_studio PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(brume_studio PUBLIC brume_scene brume_io OpenMP::OpenMP_C m)
if(TARGET brume_headless)
    target_compile_definitions(brume_studio PRIVATE BRUME_HAS_GL)
    target_link_libraries(brume_studio PRIVATE brume_headless)
endif()
