# It checks text that the sanitized build makes the same, and cli_program runs that code there.
if(NOT EARSHOT_SANITIZE)
  add_test(NAME schema_ajv COMMAND "${NODE_PROGRAM}" "${CMAKE_CURRENT_LIST_DIR}/schema.spec.js")
  set_tests_properties(schema_ajv PROPERTIES TIMEOUT 300
    ENVIRONMENT "EARSHOT_BINARY_DIR=${PROJECT_BINARY_DIR}")
endif()
