add_executable(bench_engine engine/crowds.c engine/level.c engine/main.c engine/stage.c engine/starts.c)
target_link_libraries(bench_engine PRIVATE bench_common)
target_compile_definitions(bench_engine PRIVATE _DEFAULT_SOURCE # for mincore
  EXAMPLE_LEVEL="${PROJECT_BINARY_DIR}/examples/rpg")
add_dependencies(bench_engine examples)
