# Shader text is made at build time by tools/shader_text, which must run on the build machine.
set(brume_tool_source ${PROJECT_SOURCE_DIR}/tools/shader_text)
set(brume_tool_folder ${PROJECT_BINARY_DIR}/tools/shader_text)
if(CMAKE_CROSSCOMPILING)
    set(brume_shader_tool ${brume_tool_folder}/brume_shader_text)
    if(CMAKE_HOST_WIN32)
        string(APPEND brume_shader_tool .exe)
    endif()
    include(ExternalProject)
    ExternalProject_Add(brume_shader_text
        SOURCE_DIR ${brume_tool_source}
        BINARY_DIR ${brume_tool_folder}
        CONFIGURE_COMMAND ${CMAKE_COMMAND} -E env
            --unset=CC --unset=CFLAGS --unset=LDFLAGS --unset=CMAKE_TOOLCHAIN_FILE
            ${CMAKE_COMMAND} -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} <SOURCE_DIR>
        BUILD_COMMAND ${CMAKE_COMMAND} --build .
        BUILD_ALWAYS TRUE
        BUILD_BYPRODUCTS ${brume_shader_tool}
        INSTALL_COMMAND "")
else()
    add_subdirectory(${brume_tool_source} ${brume_tool_folder})
    set(brume_shader_tool $<TARGET_FILE:brume_shader_text>)
endif()

# brume_embed_shader(TARGET NAME FILE... [LANGUAGE NAME]) lets one file of TARGET include "NAME.h",
# which defines `const char NAME[]` as the FILEs' text. With a LANGUAGE, that text is a library for
# other people's shaders. tools/shader_text/stages.h says what is done to it.
function(brume_embed_shader target name)
    cmake_parse_arguments(PARSE_ARGV 2 shader "" LANGUAGE "")
    if(NOT shader_LANGUAGE)
        set(shader_LANGUAGE none)
    endif()
    set(root ${PROJECT_SOURCE_DIR}/src)
    set(texts ${CMAKE_CURRENT_BINARY_DIR}/shaders)
    set(files "")
    set(patterns ${root}/kernel/*)
    foreach(file ${shader_UNPARSED_ARGUMENTS})
        get_filename_component(file ${file} ABSOLUTE)
        get_filename_component(folder ${file} DIRECTORY)
        list(APPEND files ${file})
        list(APPEND patterns ${folder}/*.glsl)
    endforeach()
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${patterns} ${root}/*.glsl)
    add_custom_command(OUTPUT ${texts}/${name}.h
        COMMAND ${CMAKE_COMMAND} -E make_directory ${texts}
        COMMAND ${brume_shader_tool} ${root} ${texts} ${name} ${shader_LANGUAGE} ${files}
        DEPENDS ${files} ${inputs} brume_shader_text ${brume_shader_tool}
        VERBATIM)
    target_sources(${target} PRIVATE ${texts}/${name}.h)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL "wasm32")
        # The web package stores each line once, and finds a text by its name.
        set(texts ${texts}/names)
        file(CONFIGURE OUTPUT ${texts}/${name}.h CONTENT "static const char ${name}[] = \"${name}\";\n")
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${texts})
endfunction()

# brume_embed_spirv(TARGET FILE) lets TARGET include "NAME_spirv.h", which defines the array
# NAME_spirv for the shader NAME.frag or the like. It may include this folder's *.glsl.
function(brume_embed_spirv target file)
    get_filename_component(file ${file} ABSOLUTE)
    get_filename_component(name ${file} NAME_WE)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/shaders/${name}_spirv.h)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/shaders)
    file(GLOB includes CONFIGURE_DEPENDS *.glsl)
    add_custom_command(OUTPUT ${header}
        COMMAND ${BRUME_GLSLANG} --quiet -V -I${CMAKE_CURRENT_SOURCE_DIR} --vn ${name}_spirv
                -o ${header} ${file}
        DEPENDS ${file} ${includes}
        VERBATIM)
    target_sources(${target} PRIVATE ${header})
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)
endfunction()
