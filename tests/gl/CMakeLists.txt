add_library(brume_gl_rig STATIC gl_rig.c)
target_link_libraries(brume_gl_rig PUBLIC brume_core_rig brume_headless)

# brume_gl_test(NAME [LIBRARY...]) makes test_gl_NAME, and runs it once on each path.
function(brume_gl_test name)
    add_executable(test_gl_${name} test_gl_${name}.c)
    set_target_properties(test_gl_${name} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_gl_${name} PRIVATE brume_gl_rig ${ARGN})
    foreach(path gl33 es30 gl45)
        add_test(NAME ${path}_${name} COMMAND test_gl_${name} ${path})
    endforeach()
endfunction()

brume_gl_test(host)
target_sources(test_gl_host PRIVATE host_state.c)
brume_gl_test(known_faults)
brume_gl_test(pictures)
brume_gl_test(beams)
target_sources(test_gl_beams PRIVATE beam_faults.c)
# Mesa would spend longer optimising these shaders than running them.
set_tests_properties(gl33_beams es30_beams gl45_beams PROPERTIES ENVIRONMENT GALLIVM_PERF=nopt)

# One path alone, as a software driver is slow to compile its three kinds of light.
add_executable(test_gl_engine test_gl_engine.c)
set_target_properties(test_gl_engine PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_gl_engine PRIVATE brume_gl_rig)
add_test(NAME gl33_engine COMMAND test_gl_engine gl33)
