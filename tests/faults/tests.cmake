add_library(test_faults STATIC faults/books.c faults/editions.c faults/player.c)
target_link_libraries(test_faults PUBLIC test_game)

earshot_test(faults hooks LIBRARIES test_faults)
earshot_test(faults soak SOURCES mix/audit.c LIBRARIES test_faults LABELS threaded)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  earshot_test(faults writes SOURCES faults/mishap.c
    LIBRARIES test_angelica earshot_editor PkgConfig::SECCOMP)
  target_compile_definitions(faults_writes PRIVATE _GNU_SOURCE)
  add_dependencies(faults_writes earshot)
endif()
