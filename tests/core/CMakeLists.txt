if(NOT TARGET brume_truth)
    add_subdirectory(../truth ../truth)
endif()
find_package(Threads REQUIRED)

add_library(brume_core_rig STATIC canvas.c rig.c scenario.c)
target_link_libraries(brume_core_rig PUBLIC brume brume_truth brume_test_support)

foreach(name aerial cameras context descriptors fog known_faults pixels ramps refusals segments)
    brume_test(${name} brume_core_rig)
endforeach()
brume_test(determinism brume_core_rig Threads::Threads)
brume_test(truth brume_truth)

add_executable(fingerprint fingerprint.c)
set_target_properties(fingerprint PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(fingerprint PRIVATE brume)
