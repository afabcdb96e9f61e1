earshot_test(cli scene)
earshot_test(cli render)

# These run the real program.
earshot_test(cli program)
earshot_test(cli manual)
earshot_test(cli play)
earshot_test(cli saves)
foreach(test cli_program cli_manual cli_play cli_saves)
  add_dependencies(${test} earshot)
endforeach()
set_tests_properties(cli_play PROPERTIES RUN_SERIAL ON)
