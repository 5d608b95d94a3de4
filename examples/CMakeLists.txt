add_executable(landscape landscape/landscape.c landscape/terrain.c)
target_link_libraries(landscape PRIVATE m)
