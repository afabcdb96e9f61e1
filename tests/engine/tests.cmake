add_library(test_game STATIC engine/busy.c engine/game.c engine/ledger.c)
target_link_libraries(test_game PUBLIC test_support)

foreach(name commands footprint hooks linking misuse overflow pull)
  earshot_test(engine ${name} LIBRARIES test_game)
endforeach()
earshot_test(engine threads LIBRARIES test_game LABELS threaded)

pkg_check_modules(SOXR REQUIRED IMPORTED_TARGET soxr)
earshot_test(engine real_audio LIBRARIES test_game PkgConfig::SOXR)
add_dependencies(engine_real_audio earshot)
set_tests_properties(engine_real_audio PROPERTIES SKIP_RETURN_CODE 77)

if(EARSHOT_DEVICE)
  earshot_test(engine device LIBRARIES test_game LABELS threaded)
  add_dependencies(engine_device earshot)
  set_tests_properties(engine_device PROPERTIES SKIP_RETURN_CODE 77 RUN_SERIAL ON)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT EARSHOT_SANITIZE)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  earshot_test(engine audio_thread SOURCES engine/trap.c LIBRARIES test_game PkgConfig::SECCOMP)
  set_source_files_properties(engine/trap.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
endif()

# One small game in two languages, against each library, for engine_linking to run.
enable_language(CXX)
configure_file(engine/consumer.c consumer.cpp COPYONLY)
foreach(kind static shared)
  add_executable(consumer_c_${kind} engine/consumer.c)
  add_executable(consumer_cxx_${kind} "${CMAKE_CURRENT_BINARY_DIR}/consumer.cpp")
  foreach(target consumer_c_${kind} consumer_cxx_${kind})
    set_target_properties(${target} PROPERTIES C_STANDARD 99 CXX_STANDARD 11 CXX_EXTENSIONS OFF
      RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${target} PRIVATE earshot_${kind})
    add_dependencies(engine_linking ${target})
  endforeach()
endforeach()
