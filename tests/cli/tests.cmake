earshot_test(cli scene)
earshot_test(cli render)

# These run the real program.
earshot_test(cli program)
earshot_test(cli manual)
earshot_test(cli saves)
earshot_test(cli tutorial)
target_compile_definitions(cli_tutorial PRIVATE
  "COMPILER=\"${CMAKE_C_COMPILER} $<$<BOOL:${EARSHOT_SANITIZE}>:-fsanitize=${EARSHOT_SANITIZE}>\"")
add_dependencies(cli_tutorial earshot_shared)
foreach(test cli_program cli_manual cli_saves cli_tutorial)
  add_dependencies(${test} earshot)
endforeach()

if(EARSHOT_DEVICE)
  earshot_test(cli play)
  add_dependencies(cli_play earshot)
  set_tests_properties(cli_play PROPERTIES RUN_SERIAL ON)
endif()
