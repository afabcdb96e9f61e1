# Inside a game's build, the defaults give the runtime and nothing else.
include(CMakeDependentOption)

option(EARSHOT_DEVICE "Play to the sound device through cubeb" ON)
cmake_dependent_option(EARSHOT_LINK "Let a game open itself to the profiler" ON
  "NOT EMSCRIPTEN" OFF)
option(EARSHOT_LUA "Build the Lua module, if Lua 5.4 is found" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(EARSHOT_TOOLS "Build the earshot command" ${PROJECT_IS_TOP_LEVEL}
  "UNIX;NOT ANDROID;NOT IOS;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(EARSHOT_EXAMPLES "Build the examples" ON
  "EARSHOT_TOOLS;PROJECT_IS_TOP_LEVEL" OFF)
cmake_dependent_option(EARSHOT_TESTS "Build the tests" ON EARSHOT_EXAMPLES OFF)
cmake_dependent_option(EARSHOT_BENCHMARKS "Build the benchmarks" ON EARSHOT_EXAMPLES OFF)
option(EARSHOT_INSTALL "Add Earshot's files to the install step" ${PROJECT_IS_TOP_LEVEL})
option(EARSHOT_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
set(EARSHOT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# These are the game's to choose when it has a build of its own.
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endif()
