# A project of its own, which ./run builds for each other platform. It takes Earshot as a game does.
cmake_minimum_required(VERSION 3.21)
project(earshot_portable LANGUAGES C)

set(BANKS "" CACHE PATH "The folder of the banks. With it, the tests are built too")

set(EARSHOT_WERROR ON)
set(portable "${PROJECT_BINARY_DIR}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${portable}") # a DLL must lie beside its program
add_subdirectory(../.. earshot)
include(../../cmake/CompilerFlags.cmake)
include(programs.cmake)

if(WIN32)
  add_executable(render_scene_dll render_scene.c render.c)
  target_include_directories(render_scene_dll PRIVATE ..)
  target_link_libraries(render_scene_dll PRIVATE earshot::shared)
endif()

if(EMSCRIPTEN)
  add_subdirectory(../../bindings/web web)
  foreach(program render_scene render_kept)
    target_link_options(${program} PRIVATE -sSINGLE_FILE -sNODERAWFS -sALLOW_MEMORY_GROWTH)
  endforeach()
  # Emscripten's scripts are CommonJS, and the checkout's are modules.
  file(WRITE "${portable}/package.json" "{}\n")
endif()

if(BANKS)
  enable_testing()
  find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
  find_library(CMOCKA_LIBRARY cmocka-static REQUIRED)
  include_directories(SYSTEM "${CMOCKA_INCLUDE_DIR}")
  add_system_tests("${BANKS}" "${CMOCKA_LIBRARY}")

  # The ordinary tests that do without GLib.
  foreach(test base/containers base/maths dsp/same_bits platform/relay)
    string(REPLACE / _ name ${test})
    add_executable(${name} ../${test}.c)
    target_link_libraries(${name} PRIVATE portable_support)
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endif()
