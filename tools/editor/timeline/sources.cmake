target_sources(earshot_editor PRIVATE
  editor/timeline/arrangement.c
  editor/timeline/chart.c
  editor/timeline/chart_patch.c
  editor/timeline/conductor.c
  editor/timeline/draft_bank.c
  editor/timeline/drawing.c
  editor/timeline/feature.c
  editor/timeline/files.c
  editor/timeline/list_patch.c
  editor/timeline/playing.c
  editor/timeline/pyramid.c
  editor/timeline/song_file.c
  editor/timeline/songs.c
  editor/timeline/spelling.c
  editor/timeline/splices.c)
