earshot_test(project text)
foreach(name sections paths errors bounds manual)
  earshot_test(project ${name} SOURCES project/reading.c)
endforeach()
