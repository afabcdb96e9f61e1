pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET GLOBAL glib-2.0)
pkg_check_modules(SNDFILE REQUIRED IMPORTED_TARGET GLOBAL sndfile)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)

# Everything behind the command line, so that tests and benchmarks can call it too.
add_library(earshot_tools STATIC)
target_include_directories(earshot_tools PUBLIC .)
target_link_libraries(earshot_tools PUBLIC earshot_internal PkgConfig::GLIB PkgConfig::JANSSON)

foreach(layer common project source cook import waveform scene replay synth editor cli)
  include(${layer}/sources.cmake)
endforeach()
