add_library(test_cooking STATIC cook/cooking.c)
target_link_libraries(test_cooking PUBLIC test_support)

foreach(name clips commands files header inspect leaves mix music nodes timelines transitions
             validation)
  earshot_test(cook ${name} LIBRARIES test_cooking)
endforeach()
target_compile_definitions(cook_header PRIVATE EARSHOT_C_COMPILER="${CMAKE_C_COMPILER}")
