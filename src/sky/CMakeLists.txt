add_library(brume_sky atmosphere.c bake.c clouds.c ring.c sections.c skybox.c skylight.c)
add_library(brume::sky ALIAS brume_sky)
brume_add_per_isa(brume_sky march.c brm_clouds)
set_target_properties(brume_sky PROPERTIES
    OUTPUT_NAME brume-sky VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(brume_sky PRIVATE ..)
target_compile_definitions(brume_sky PRIVATE ${BRUME_ISA_FAMILY})
target_link_libraries(brume_sky PUBLIC brume)

if(BUILD_SHARED_LIBS)
    # A shared core hides its helpers, so the sky takes its own copy of those that it uses.
    target_sources(brume_sky PRIVATE ../core/descriptor.c ../core/exact.c ../core/image.c)
    target_compile_definitions(brume_sky PRIVATE "BRUME_SKY_API=$<IF:$<BOOL:${WIN32}>,\
__declspec(dllexport),__attribute__((visibility(\"default\")))>")
endif()

install(TARGETS brume_sky)
