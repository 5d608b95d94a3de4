add_executable(brume_key_types main.c python.c typescript.c)
set_target_properties(brume_key_types PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(brume_key_types PRIVATE brume_config)
