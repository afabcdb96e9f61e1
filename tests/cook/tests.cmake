foreach(name clips files header inspect leaves nodes)
  earshot_test(cook ${name} SOURCES cook/cooking.c)
endforeach()
target_compile_definitions(cook_header PRIVATE EARSHOT_C_COMPILER="${CMAKE_C_COMPILER}")
