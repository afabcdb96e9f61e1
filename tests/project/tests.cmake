add_library(test_reading STATIC project/reading.c)
target_link_libraries(test_reading PUBLIC test_support)

earshot_test(project text)
foreach(name sections paths errors bounds mix commands music timelines manual)
  earshot_test(project ${name} LIBRARIES test_reading)
endforeach()
