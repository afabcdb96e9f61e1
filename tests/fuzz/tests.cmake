add_library(fuzz_targets STATIC fuzz/audio_target.c fuzz/capture_target.c fuzz/editor_target.c
  fuzz/exercise.c fuzz/import_targets.c fuzz/rig.c fuzz/runtime_targets.c fuzz/target.c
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
