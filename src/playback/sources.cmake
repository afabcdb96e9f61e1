target_sources(earshot_objects PRIVATE
  playback/choices.c
  playback/commands.c
  playback/fades.c
  playback/grants.c
  playback/loads.c
  playback/objects.c
  playback/plan.c
  playback/play.c
  playback/playback.c
  playback/report.c
  playback/runs.c
  playback/sounds.c
  playback/supply.c
  playback/targets.c
  playback/transport.c
  playback/voicing.c)
