# Each importer has a folder.
target_sources(earshot_tools PRIVATE
  import/chart/beats.c
  import/chart/chart.c
  import/chart/clone_hero.c
  import/chart/clone_hero_notes.c
  import/chart/formats.c
  import/chart/import.c
  import/chart/labels.c
  import/chart/midi.c
  import/chart/midi_file.c
  import/chart/midi_track.c
  import/chart/osu.c
  import/chart/osu_curves.c
  import/chart/osu_objects.c
  import/chart/scan.c
  import/chart/score.c
  import/chart/stepmania.c
  import/chart/stepmania_notes.c
  import/chart/stepmania_timing.c
  import/chart/tempos.c
  import/chart/timeline_text.c
  import/chart/tracks.c)
include(import/shared/sources.cmake)
include(import/angelica/sources.cmake)
include(import/wwise/sources.cmake)
