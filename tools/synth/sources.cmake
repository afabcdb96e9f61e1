target_sources(earshot_tools PRIVATE
  synth/band.c synth/music.c synth/parts.c synth/speech.c synth/steps.c synth/things.c)
target_link_libraries(earshot_tools PRIVATE PkgConfig::SNDFILE)
