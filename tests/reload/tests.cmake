foreach(name capture reload)
  earshot_test(reload ${name} SOURCES reload/workshop.c LIBRARIES test_game LABELS threaded)
endforeach()
add_dependencies(reload_capture earshot)
