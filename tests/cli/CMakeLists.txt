add_library(brume_cli_support STATIC pictures.c program.c)
target_link_libraries(brume_cli_support PUBLIC brume_test_support brume_io)
target_compile_definitions(brume_cli_support PRIVATE BRUME_PROGRAM="$<TARGET_FILE:brume_cli>")
add_dependencies(brume_cli_support brume_cli)

brume_test(cli_apply brume_cli_support)
brume_test(cli_beams brume_cli_support brume_truth)
brume_test(cli_errors brume_cli_support)
brume_test(cli_info brume_cli_support PkgConfig::JANSSON)
brume_test(cli_render brume_cli_support brume_truth)
brume_test(cli_reports brume_cli_support PkgConfig::JANSSON)
brume_test(cli_samples brume_cli_support)
set_tests_properties(cli_reports PROPERTIES
    ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
