# Someone else's project, which takes the core as a subproject and links one program to it.
cmake_minimum_required(VERSION 3.20)
project(host_project LANGUAGES C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(${root} brume)

include(${root}/cmake/flags.cmake)
add_executable(fingerprint ${root}/tests/core/fingerprint.c)
target_link_libraries(fingerprint PRIVATE brume m)
