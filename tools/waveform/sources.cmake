pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo fontconfig)
target_link_libraries(earshot_tools PRIVATE PkgConfig::CAIRO)
target_sources(earshot_tools PRIVATE
  waveform/canvas.c
  waveform/lanes.c
  waveform/peaks.c
  waveform/picture.c
  waveform/rulers.c
  waveform/song_timeline.c)
