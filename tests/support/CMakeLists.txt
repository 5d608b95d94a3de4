add_library(brume_test_support STATIC check.c)
target_include_directories(brume_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(brume_test_support PUBLIC _POSIX_C_SOURCE=200809L
                           PRIVATE BRUME_TEST_DATA="${BRUME_TEST_DATA}")
target_link_libraries(brume_test_support PUBLIC PkgConfig::CMOCKA m)
