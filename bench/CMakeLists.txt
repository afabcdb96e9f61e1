include(mixer/sources.cmake)
include(scale/sources.cmake)
