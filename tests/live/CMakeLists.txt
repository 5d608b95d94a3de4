brume_test(live brume_live brume_cli_support)
target_compile_definitions(test_live PRIVATE _POSIX_C_SOURCE=200809L)
set_tests_properties(live PROPERTIES TIMEOUT 120)
