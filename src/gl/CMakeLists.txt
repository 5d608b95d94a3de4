# Khronos's header alone is needed: no GL library is linked.
find_path(BRUME_GL_INCLUDE_DIR GL/glcorearb.h REQUIRED)

add_library(brume_gl
    canvas.c composite.c debug.c device.c frame.c functions.c program.c state.c texture.c upload.c)
add_library(brume::gl ALIAS brume_gl)
brume_embed_shader(brume_gl composite_text composite.glsl)
brume_embed_shader(brume_gl debug_text debug.glsl)
set_target_properties(brume_gl PROPERTIES
    OUTPUT_NAME brume-gl VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(brume_gl PRIVATE ..)
target_include_directories(brume_gl SYSTEM PRIVATE ${BRUME_GL_INCLUDE_DIR})
target_link_libraries(brume_gl PUBLIC brume)

target_sources(brume_gl PRIVATE beams/bounds.c beams/lights.c beams/passes.c beams/survey.c
    beams/table.c)
foreach(pass blocks corners heritage judge patches pixels probes relief slices table)
    brume_embed_shader(brume_gl beam_${pass}_text beams/${pass}.glsl)
endforeach()

if(BUILD_SHARED_LIBS)
    # A shared core hides its helpers, so the back end takes its own copy of those that it uses.
    target_sources(brume_gl PRIVATE ../core/descriptor.c ../core/image.c)
    target_compile_definitions(brume_gl PRIVATE "BRUME_GL_API=$<IF:$<BOOL:${WIN32}>,\
__declspec(dllexport),__attribute__((visibility(\"default\")))>")
endif()

install(TARGETS brume_gl)
