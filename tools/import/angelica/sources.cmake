pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)
target_link_libraries(earshot_tools PRIVATE PkgConfig::ZLIB)
target_sources(earshot_tools PRIVATE
  import/angelica/angelica.c
  import/angelica/archive.c
  import/angelica/archive_directory.c
  import/angelica/archive_parts.c
  import/angelica/arrangement.c
  import/angelica/client.c
  import/angelica/code_mask.c
  import/angelica/csharp_edit.c
  import/angelica/csharp_stubs.c
  import/angelica/effect_events.c
  import/angelica/game_files.c
  import/angelica/game_text.c
  import/angelica/gfx.c
  import/angelica/gfx_binary.c
  import/angelica/gfx_text.c
  import/angelica/project_files.c
  import/angelica/report.c
  import/angelica/skill_headers.c
  import/angelica/skills.c
  import/angelica/sound_table.c
  import/angelica/table_events.c)
