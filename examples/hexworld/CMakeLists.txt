find_package(SDL2 QUIET)
find_package(OpenGL QUIET)
if(NOT TARGET SDL2::SDL2 OR NOT TARGET OpenGL::GL)
    message(STATUS "Leaving out hexworld, which needs SDL2 and OpenGL")
    return()
endif()

# All but the loop, so that a test can play too.
add_library(hexworld_game STATIC air.c chunks.c daylight.c game.c land.c mesh.c player.c render.c
            shaders.c)
target_include_directories(hexworld_game PUBLIC .)
target_link_libraries(hexworld_game PUBLIC brume_gl SDL2::SDL2 OpenGL::GL m)

add_executable(hexworld main.c options.c)
target_link_libraries(hexworld PRIVATE hexworld_game)
