add_executable(bench_import
  import/generate.c import/main.c "${PROJECT_SOURCE_DIR}/tests/angelica/packer.c")
target_include_directories(bench_import PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(bench_import PRIVATE earshot_tools PkgConfig::ZLIB)
