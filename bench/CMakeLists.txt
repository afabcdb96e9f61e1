add_library(bench_common STATIC common/bench.c)
target_include_directories(bench_common PUBLIC common)
target_link_libraries(bench_common PUBLIC earshot_tools PkgConfig::SNDFILE)

foreach(benchmark mixer engine scale reload import)
  include(${benchmark}/sources.cmake)
endforeach()
