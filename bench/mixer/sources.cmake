pkg_check_modules(OPENAL IMPORTED_TARGET openal)
if(OPENAL_FOUND)
  add_executable(bench_mixer
    mixer/earshot.c mixer/main.c mixer/openal.c mixer/project.c mixer/workload.c)
  target_link_libraries(bench_mixer PRIVATE earshot_tools PkgConfig::OPENAL PkgConfig::SNDFILE)
else()
  message(STATUS "OpenAL was not found, so bench_mixer is left out")
endif()
