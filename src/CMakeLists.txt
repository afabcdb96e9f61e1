find_package(Threads REQUIRED)
pkg_check_modules(VORBIS REQUIRED IMPORTED_TARGET vorbis)

# Compiled once, for both libraries. Each layer adds its own sources.
add_library(earshot_objects OBJECT)
set_target_properties(earshot_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_include_directories(earshot_objects PUBLIC "${PROJECT_SOURCE_DIR}/include" PRIVATE .)
target_link_libraries(earshot_objects PUBLIC PkgConfig::VORBIS Threads::Threads m)

foreach(layer base platform dsp bank command media mixer playback loader text engine link)
  include(${layer}/sources.cmake)
endforeach()

add_library(earshot_static STATIC)
add_library(earshot_shared SHARED)
foreach(library earshot_static earshot_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME earshot)
  target_include_directories(${library} INTERFACE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(${library} PRIVATE earshot_objects)
endforeach()
set_target_properties(earshot_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
add_library(earshot::earshot ALIAS earshot_static)
add_library(earshot::shared ALIAS earshot_shared)

# For the tools and tests, which also use the runtime's private headers.
add_library(earshot_internal INTERFACE)
target_include_directories(earshot_internal INTERFACE .)
target_link_libraries(earshot_internal INTERFACE earshot_static m)
