pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support STATIC)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC earshot_tools PkgConfig::CMOCKA PkgConfig::SNDFILE)
target_compile_definitions(test_support PUBLIC
  EARSHOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" EARSHOT_BINARY_DIR="${PROJECT_BINARY_DIR}")
include(support/sources.cmake)

# earshot_test(AREA NAME [SOURCES ...] [LIBRARIES ...] [LABELS ...]) builds AREA/NAME.c as the
# target and test AREA_NAME. Those labelled `threaded` also run under ThreadSanitizer.
function(earshot_test area name)
  cmake_parse_arguments(TEST "" "" "SOURCES;LIBRARIES;LABELS" ${ARGN})
  set(target ${area}_${name})
  add_executable(${target} ${area}/${name}.c ${TEST_SOURCES})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  target_link_libraries(${target} PRIVATE test_support ${TEST_LIBRARIES})
  add_test(NAME ${target} COMMAND ${target})
  set_tests_properties(${target} PROPERTIES LABELS "${TEST_LABELS}" TIMEOUT 300)
endfunction()

foreach(area base platform dsp effects text project source cook playback music mix memory engine clock save link editor reload cli charts angelica wwise faults lua csharp examples portable web schema fuzz install)
  include(${area}/tests.cmake)
endforeach()
