earshot_test(web remote LIBRARIES test_rig)

if(NOT EARSHOT_SANITIZE)
  find_program(NODE_PROGRAM node)
  add_test(NAME web_serve COMMAND "${NODE_PROGRAM}" "${CMAKE_CURRENT_LIST_DIR}/serve.spec.js")
  set_tests_properties(web_serve PROPERTIES TIMEOUT 120)
endif()

# The binding is built and tested by `./dev platforms`. This is never built: it gives clang-tidy the
# flags for the binding's C.
include("${PROJECT_SOURCE_DIR}/bindings/web/sources.cmake")
add_library(earshot_web OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_include_directories(earshot_web PRIVATE "${PROJECT_SOURCE_DIR}/bindings/web")
target_link_libraries(earshot_web PRIVATE earshot_internal)
