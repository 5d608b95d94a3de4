add_executable(landscape landscape/landscape.c landscape/terrain.c)
target_link_libraries(landscape PRIVATE m)

if(BRUME_TOOLS)
    # Its results are kept in props/. The target `regenerate_props` rewrites them.
    add_executable(props props/props.c props/massif.c props/obj.c props/profiles.c
                   landscape/terrain.c)
    target_link_libraries(props PRIVATE brume_io m)
    add_custom_target(regenerate_props COMMAND props
                      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/props)
endif()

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

if(BRUME_TESTS AND BRUME_TOOLS)
    # They need no assumption and draw no warning.
    foreach(name stage colonnade)
        add_test(NAME example_${name} COMMAND brume_cli render ${CMAKE_CURRENT_SOURCE_DIR}/${name}.yaml
                 --output.size 96,54 --output.samples 1 -o ${name}.png)
        set_tests_properties(example_${name} PROPERTIES FAIL_REGULAR_EXPRESSION "brume:")
    endforeach()
endif()
