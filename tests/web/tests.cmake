earshot_test(web remote LIBRARIES test_rig)

# The binding is built and tested by `./dev platforms`. This is never built: it gives clang-tidy the
# flags for the binding's C.
include("${PROJECT_SOURCE_DIR}/bindings/web/sources.cmake")
add_library(earshot_web OBJECT EXCLUDE_FROM_ALL ${web_sources})
target_include_directories(earshot_web PRIVATE "${PROJECT_SOURCE_DIR}/bindings/web")
target_link_libraries(earshot_web PRIVATE earshot_internal)
