add_library(test_reports STATIC link/reports.c)
target_link_libraries(test_reports PUBLIC test_game)

foreach(name census log)
  earshot_test(link ${name} LIBRARIES test_reports)
endforeach()

if(EARSHOT_LINK)
  earshot_test(link clients LIBRARIES test_reports earshot_editor LABELS threaded)

  # What the profiler's browser tests attach to.
  add_executable(linked_game link/linked_game.c)
  set_target_properties(linked_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(linked_game PRIVATE earshot_static)
endif()
