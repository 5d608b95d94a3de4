add_executable(landscape landscape/landscape.c landscape/terrain.c)
target_link_libraries(landscape PRIVATE m)

add_executable(fog_buffer fog_buffer.c)
target_link_libraries(fog_buffer PRIVATE brume)

if(BRUME_TESTS)
    # At a distance d, the white fog adds 1 - 0.05^(d / 100).
    add_test(NAME example_fog_buffer COMMAND fog_buffer)
    set_tests_properties(example_fog_buffer PROPERTIES PASS_REGULAR_EXPRESSION
        "^0 away: 0.000\n25 away: 0.527\n50 away: 0.776\n100 away: 0.950\n$")
endif()
