# They run compilers and the unsanitized library, so once is enough.
if(EARSHOT_INSTALL AND NOT EARSHOT_SANITIZE)
  earshot_test(install outside SOURCES install/studio.c)
  set_tests_properties(install_outside PROPERTIES TIMEOUT 900)
  add_dependencies(install_outside earshot earshot_reference earshot_shared)
  if(TARGET earshot_lua_module)
    add_dependencies(install_outside earshot_lua_module)
  endif()
endif()
