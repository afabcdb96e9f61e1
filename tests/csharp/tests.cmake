find_program(dotnet dotnet HINTS "${PROJECT_SOURCE_DIR}/build-packages/dotnet/lib/dotnet" NO_CACHE)
execute_process(COMMAND "${dotnet}" --list-sdks OUTPUT_VARIABLE sdks ERROR_QUIET)
# .NET cannot load a sanitized library.
if(NOT sdks MATCHES "(^|\n)([89]|[1-9][0-9])\\." OR EARSHOT_SANITIZE OR NOT EARSHOT_LINK)
  return()
endif()

cmake_path(GET dotnet PARENT_PATH dotnet_folder)
add_test(NAME csharp COMMAND "${CMAKE_CURRENT_LIST_DIR}/run" test "${PROJECT_BINARY_DIR}")
set_tests_properties(csharp PROPERTIES ENVIRONMENT "PATH=${dotnet_folder}:$ENV{PATH}" TIMEOUT 600)
