add_executable(bench_scale
  scale/generate.c scale/main.c scale/measure_build.c scale/measure_engine.c)
target_link_libraries(bench_scale PRIVATE bench_common)
