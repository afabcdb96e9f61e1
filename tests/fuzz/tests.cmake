add_library(fuzz_targets STATIC fuzz/audio_target.c fuzz/capture_target.c fuzz/editor_target.c
  fuzz/exercise.c fuzz/import_targets.c fuzz/mutate.c fuzz/rig.c fuzz/runtime_targets.c fuzz/target.c
  fuzz/text_targets.c)
target_link_libraries(fuzz_targets PUBLIC source_fixture test_angelica earshot_editor)

earshot_test(fuzz corpus LIBRARIES fuzz_targets)

earshot_test(fuzz damaged_banks LIBRARIES fuzz_targets)

# The sanitizers need more memory than its cap allows.
if(NOT EARSHOT_SANITIZE)
  earshot_test(fuzz limits LIBRARIES test_angelica)
  add_dependencies(fuzz_limits earshot)
endif()

# Only `./dev fuzz` builds this, with clang.
add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

# Under the sanitizers, clang takes minutes over the AVX-512 kernels, so the targets play through
# AVX2's. And the filters' tables, which no input reaches, would take half of each run.
if(CMAKE_C_FLAGS_SANITIZE MATCHES fuzzer)
  file(GLOB unwatched "${PROJECT_SOURCE_DIR}/src/dsp/sinc*.c" "${PROJECT_SOURCE_DIR}/src/dsp/*avx512*.c")
  set_property(SOURCE ${unwatched} TARGET_DIRECTORY earshot_objects
    APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-sanitize=all -Qunused-arguments)
endif()
