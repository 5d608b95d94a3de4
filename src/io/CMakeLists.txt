add_library(brume_io STATIC error.c)
target_include_directories(brume_io PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
