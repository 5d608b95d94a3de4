find_package(OpenMP REQUIRED COMPONENTS C)
if(NOT TARGET brume_truth)
    add_subdirectory(../tests/truth ../tests/truth)
endif()

add_executable(brume-bench
    beams.c closed_forms.c crawl.c main.c plain_fog.c report.c scaling.c sets.c shot.c)
brume_add_per_isa(brume-bench baselines.c baselines)
set_source_files_properties(plain_fog.c PROPERTIES COMPILE_OPTIONS -O2)
target_compile_definitions(brume-bench PRIVATE ${BRUME_ISA_FAMILY})
target_link_libraries(brume-bench PRIVATE brume brume_truth OpenMP::OpenMP_C)

if(TARGET brume_headless)
    target_sources(brume-bench PRIVATE gl.c gl_march.c)
    brume_embed_shader(brume-bench gl_march_text gl_march.glsl)
    target_compile_definitions(brume-bench PRIVATE BRUME_BENCH_GL _POSIX_C_SOURCE=200809L)
    target_link_libraries(brume-bench PRIVATE brume_headless)
endif()

if(TARGET brume_live)
    target_sources(brume-bench PRIVATE live.c)
    target_compile_definitions(brume-bench PRIVATE
        BRUME_BENCH_LIVE BRUME_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(brume-bench PRIVATE brume_live)
endif()
