earshot_test(examples projects)
add_dependencies(examples_projects examples)
