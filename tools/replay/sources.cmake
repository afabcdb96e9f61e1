target_sources(earshot_tools PRIVATE
  replay/capture_file.c replay/editions.c replay/replay.c replay/sound_inputs.c)
