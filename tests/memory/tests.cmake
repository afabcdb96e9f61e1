add_library(test_rig STATIC memory/disk.c memory/heap.c memory/rig.c)
target_link_libraries(test_rig PUBLIC test_game)

foreach(name budget failures questions references streams)
  earshot_test(memory ${name} LIBRARIES test_rig)
endforeach()
add_dependencies(memory_failures earshot)
earshot_test(memory stream_sound)
earshot_test(memory manual)
add_dependencies(memory_manual earshot examples)

earshot_test(memory crowds LIBRARIES test_rig LABELS threaded)
earshot_test(memory threads LIBRARIES test_rig LABELS threaded)
earshot_test(memory property SOURCES memory/model.c LIBRARIES test_rig LABELS threaded)
