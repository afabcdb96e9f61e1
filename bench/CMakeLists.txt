include(mixer/sources.cmake)
include(scale/sources.cmake)
include(import/sources.cmake)
