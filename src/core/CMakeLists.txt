# Static unless BUILD_SHARED_LIBS is on.
add_library(brume
    apply.c
    camera.c
    context.c
    d3d9.c
    descriptor.c
    exact.c
    frame.c
    ies.c
    ies_parse.c
    ies_web.c
    image.c
    lights.c
    pack.c
    params.c
    prepare.c
    prepare_beams.c
    query.c
    sections.c
    shader.c
    shader_library.c
    shadow_map.c
    table.c
    ../cpu/dispatch.c)
add_library(brume::brume ALIAS brume)
brume_add_per_isa(brume ../cpu/kernels.c brm_kernels)
brume_add_per_isa(brume ../cpu/beams.c brm_beams)
foreach(language glsl330 glsl450 essl300 hlsl)
    brume_embed_shader(brume brm_library_${language} ../shader/library.glsl ${language})
    brume_embed_shader(brume brm_d3d9_${language} ../shader/d3d9.glsl ${language})
endforeach()
set_target_properties(brume PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(brume PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE ..)
target_compile_definitions(brume PRIVATE ${BRUME_ISA_FAMILY})
if(BUILD_SHARED_LIBS AND WIN32)
    target_compile_definitions(brume PRIVATE "BRUME_API=__declspec(dllexport)")
elseif(BUILD_SHARED_LIBS)
    target_compile_definitions(brume PRIVATE "BRUME_API=__attribute__((visibility(\"default\")))")
endif()
if(UNIX)
    target_link_libraries(brume PUBLIC m)
endif()

install(TARGETS brume)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/brume TYPE INCLUDE)
