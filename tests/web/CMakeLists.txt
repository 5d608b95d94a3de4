# The tests themselves run under Node: see run.sh.
add_executable(print_web_shaders print_shaders.c)
set_target_properties(print_web_shaders PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(print_web_shaders PRIVATE brume)
