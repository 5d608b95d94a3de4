# The air that is copied as C is compiled into the test.
add_executable(print_airs print_airs.c)
set_target_properties(print_airs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(print_airs PRIVATE brume_document)
add_custom_command(OUTPUT copied_airs.h COMMAND print_airs ${CMAKE_CURRENT_SOURCE_DIR}/airs/fog.yaml
                   ${CMAKE_CURRENT_SOURCE_DIR}/airs/aerial.yaml > copied_airs.h
                   DEPENDS print_airs airs/fog.yaml airs/aerial.yaml VERBATIM)

add_library(brume_editing STATIC editing.c)
target_link_libraries(brume_editing PUBLIC brume_document brume_test_support)
target_compile_definitions(brume_editing PUBLIC _GNU_SOURCE SOURCES="${PROJECT_SOURCE_DIR}")

brume_test(document brume_editing)
target_sources(test_document PRIVATE copied_airs.h)
target_include_directories(test_document SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
brume_test(document_text brume_editing)
