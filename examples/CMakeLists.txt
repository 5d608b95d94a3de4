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

if(BRUME_TESTS AND BRUME_TOOLS)
    # Straight down to the river, exp(-0.014 / 0.024 * (1 - exp(-0.024 * 330)) - 0.00008 * 330).
    add_test(NAME example_landscape COMMAND brume_cli probe
             ${CMAKE_CURRENT_SOURCE_DIR}/landscape.yaml --from 0,330,0 --to 0,0,0)
    set_tests_properties(example_landscape PROPERTIES PASS_REGULAR_EXPRESSION
        "\"transmittance\": .0\\.5436")
endif()
