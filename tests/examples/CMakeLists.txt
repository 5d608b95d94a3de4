if(TARGET torch)
    add_test(NAME example_torch COMMAND ${CMAKE_COMMAND} -DTORCH=$<TARGET_FILE:torch>
             -P ${CMAKE_CURRENT_SOURCE_DIR}/torch.cmake)
endif()

if(TARGET hexworld)
    find_program(XVFB_RUN xvfb-run REQUIRED)
    add_executable(test_hexworld test_hexworld.c)
    set_target_properties(test_hexworld PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_hexworld PRIVATE brume_test_support hexworld_game)
    add_test(NAME hexworld COMMAND ${XVFB_RUN} -a $<TARGET_FILE:test_hexworld>)
    add_test(NAME hexworld_screenshot COMMAND ${XVFB_RUN} -a $<TARGET_FILE:hexworld>
             --size 64,36 --look sky --hour 12 --screenshot hexworld.bmp)
    # Mesa spends longer optimising shaders than these small frames take. It also leaks a little,
    # and SDL unloads it before a suppression could name it.
    set(environment SDL_VIDEODRIVER=x11 DBUS_SESSION_BUS_ADDRESS=disabled: GALLIVM_PERF=nopt
        ASAN_OPTIONS=detect_leaks=0)
    # Two xvfb-runs that start together can pick the same display.
    set_tests_properties(hexworld hexworld_screenshot PROPERTIES RESOURCE_LOCK xvfb
                         ENVIRONMENT "${environment}")

    add_test(NAME hexworld_usage COMMAND hexworld --size 640x360)
    set_tests_properties(hexworld_usage PROPERTIES PASS_REGULAR_EXPRESSION
        "^hexworld: --size takes two numbers from 1 to 8192, not '640x360'")
endif()
