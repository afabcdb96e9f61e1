add_library(test_host STATIC clock/host.c)
target_link_libraries(test_host PUBLIC test_game)

earshot_test(clock calibration)
earshot_test(clock history)
earshot_test(clock recording LIBRARIES test_game)
foreach(name cues heard position)
  earshot_test(clock ${name} LIBRARIES test_host)
endforeach()

if(EARSHOT_DEVICE)
  earshot_test(clock device LIBRARIES test_game LABELS threaded)
  add_dependencies(clock_device earshot)
  set_tests_properties(clock_device PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ON
    ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_LIST_DIR}/leaks.supp")
endif()
