earshot_test(project text)
foreach(name sections paths errors bounds mix commands music timelines manual)
  earshot_test(project ${name} SOURCES project/reading.c)
endforeach()
