foreach(name patch patch_property files guard watcher)
  earshot_test(editor ${name} LIBRARIES earshot_editor)
endforeach()
foreach(name patch routes sound)
  earshot_test(editor timeline_${name} LIBRARIES earshot_editor)
endforeach()

# Each of these drives the real program, most of them through Chromium.
find_program(NODE_PROGRAM node)
file(GLOB specs CONFIGURE_DEPENDS editor/browser/*.spec.js)
foreach(spec ${specs})
  get_filename_component(name "${spec}" NAME_WE)
  add_test(NAME browser_${name} COMMAND "${NODE_PROGRAM}" "${spec}")
  set_tests_properties(browser_${name} PROPERTIES LABELS browser TIMEOUT 300 RESOURCE_LOCK chromium
    COST 20 # so that they start first, and the other tests run beside them
    ENVIRONMENT "EARSHOT_BINARY_DIR=${PROJECT_BINARY_DIR}")
endforeach()
