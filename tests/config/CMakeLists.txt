add_library(brume_scene_loading STATIC loading.c)
target_link_libraries(brume_scene_loading PUBLIC brume_config brume_test_support)

brume_test(scene_rules brume_scene_loading)
brume_test(scene_errors brume_scene_loading)
brume_test(scene_frames brume_scene_loading)
brume_test(scene_versions brume_scene_loading)
brume_test(scene_volumes brume_scene_loading)
brume_test(scene_help brume_config)
brume_test(scene_nesting brume_scene_loading)
brume_test(moving_cameras brume_scene_loading brume_pipeline_core)
brume_test(scatter brume_scene_loading)
brume_test(tonemap brume_config)

add_executable(print_reference print_reference.c)
set_target_properties(print_reference PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(print_reference PRIVATE brume_config)

add_custom_target(reference)

# A generated file is committed. The test NAME checks it, and the target `reference` rewrites it.
function(brume_generated name file printer)
    set(check ${CMAKE_COMMAND} -DPRINTER=$<TARGET_FILE:${printer}> -DARGUMENT=${ARGN}
        -DPAGE=${PROJECT_SOURCE_DIR}/${file} -DBUILD=${PROJECT_BINARY_DIR})
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/reference.cmake)
    add_test(NAME ${name} COMMAND ${check} -P ${script})
    add_custom_command(TARGET reference POST_BUILD COMMAND ${check} -DREWRITE=ON -P ${script}
                       VERBATIM)
    add_dependencies(reference ${printer})
endfunction()

brume_generated(reference_page docs/reference.md print_reference)
brume_generated(python_keys bindings/python/brume/keys.py brume_key_types python)
brume_generated(web_keys bindings/web/src/keys.ts brume_key_types typescript)
