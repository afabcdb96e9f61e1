if(NOT TARGET earshot_lua)
  return()
endif()

find_package(Lua 5.4 EXACT REQUIRED)
add_library(test_lua STATIC lua/fixture.c)
target_link_libraries(test_lua PUBLIC earshot_lua test_support ${LUA_LIBRARIES})

foreach(name cases hosting manual memory)
  earshot_test(lua ${name} LIBRARIES test_lua)
endforeach()
add_dependencies(lua_manual earshot_lua_module)
earshot_test(lua coverage LIBRARIES test_lua)
