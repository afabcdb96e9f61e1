foreach(name clips commands files header inspect leaves mix music nodes timelines transitions
             validation)
  earshot_test(cook ${name} SOURCES cook/cooking.c)
endforeach()
target_compile_definitions(cook_header PRIVATE EARSHOT_C_COMPILER="${CMAKE_C_COMPILER}")
