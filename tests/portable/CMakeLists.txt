# A project of its own, which ./run builds for each other platform. It takes Earshot as a game does.
cmake_minimum_required(VERSION 3.21)
project(earshot_portable LANGUAGES C)

set(EARSHOT_WERROR ON)
add_subdirectory(../.. earshot)
include(../../cmake/CompilerFlags.cmake)

add_executable(render_scene render_scene.c)
target_link_libraries(render_scene PRIVATE earshot::earshot)
