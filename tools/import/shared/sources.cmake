target_sources(earshot_tools PRIVATE
  import/shared/audio_copies.c
  import/shared/commit.c
  import/shared/destination.c
  import/shared/event_set.c
  import/shared/file_moves.c
  import/shared/file_tree.c
  import/shared/folder_walk.c
  import/shared/guard.c
  import/shared/manifest.c
  import/shared/path_text.c
  import/shared/problems.c
  import/shared/whole_file.c
  import/shared/yaml_text.c)
# For realpath.
set_source_files_properties(import/shared/folder_walk.c
  PROPERTIES COMPILE_DEFINITIONS _XOPEN_SOURCE=700)
