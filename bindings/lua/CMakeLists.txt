find_package(Lua 5.4 EXACT QUIET)
if(NOT LUA_FOUND)
  message(STATUS "Lua 5.4 was not found, so its module is left out")
  return()
endif()

# Neither library links Lua itself: a process must hold one copy, and that is the host's.
add_library(earshot_lua STATIC
  src/clock.c src/commands.c src/engine.c src/fields.c src/handles.c src/inputs.c src/module.c
  src/names.c src/notices.c src/open.c src/outputs.c src/questions.c src/script_calls.c
  src/scripts.c)
set_target_properties(earshot_lua PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
  EXPORT_NAME lua)
target_include_directories(earshot_lua PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_include_directories(earshot_lua SYSTEM PUBLIC "$<BUILD_INTERFACE:${LUA_INCLUDE_DIR}>")
target_link_libraries(earshot_lua PUBLIC earshot_static)
add_library(earshot::lua ALIAS earshot_lua)

add_library(earshot_lua_module MODULE src/module.c)
set_target_properties(earshot_lua_module PROPERTIES PREFIX "" OUTPUT_NAME earshot
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lua")
target_include_directories(earshot_lua_module PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(earshot_lua_module PRIVATE earshot_lua)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
  target_link_options(earshot_lua_module PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
