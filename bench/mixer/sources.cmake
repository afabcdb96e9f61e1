# OpenAL Soft is loaded at run time, so only its headers are needed here.
pkg_check_modules(OPENAL openal)
if(NOT OPENAL_FOUND OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "bench_mixer is left out: it needs OpenAL Soft, on Linux")
  return()
endif()

add_executable(bench_mixer
  mixer/contender.c mixer/earshot.c mixer/main.c mixer/openal.c mixer/plot.c mixer/quality.c
  mixer/race.c mixer/workload.c)
target_include_directories(bench_mixer SYSTEM PRIVATE ${OPENAL_INCLUDE_DIRS})
target_compile_definitions(bench_mixer PRIVATE _GNU_SOURCE) # for dlmopen
target_link_libraries(bench_mixer PRIVATE bench_common ${CMAKE_DL_LIBS})

pkg_check_modules(FAUDIO IMPORTED_TARGET FAudio)
if(FAUDIO_FOUND)
  target_sources(bench_mixer PRIVATE mixer/faudio.c)
  target_compile_definitions(bench_mixer PRIVATE HAS_FAUDIO)
  target_link_libraries(bench_mixer PRIVATE PkgConfig::FAUDIO)
endif()
