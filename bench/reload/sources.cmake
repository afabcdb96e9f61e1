add_executable(bench_reload reload/main.c)
target_link_libraries(bench_reload PRIVATE bench_common earshot_editor)
target_compile_definitions(bench_reload PRIVATE EARSHOT_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(bench_reload earshot example_rpg_project)
