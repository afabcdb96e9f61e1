add_library(test_workshop STATIC reload/workshop.c)
target_link_libraries(test_workshop PUBLIC test_game)

foreach(name capture reload)
  earshot_test(reload ${name} LIBRARIES test_workshop LABELS threaded)
endforeach()
add_dependencies(reload_capture earshot)
