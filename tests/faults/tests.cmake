if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  earshot_test(faults writes SOURCES faults/mishap.c
    LIBRARIES test_angelica earshot_editor PkgConfig::SECCOMP)
  target_compile_definitions(faults_writes PRIVATE _GNU_SOURCE)
  add_dependencies(faults_writes earshot)
endif()
