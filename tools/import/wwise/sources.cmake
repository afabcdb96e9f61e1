pkg_check_modules(LIBXML REQUIRED IMPORTED_TARGET GLOBAL libxml-2.0)
target_link_libraries(earshot_tools PRIVATE PkgConfig::LIBXML)
target_sources(earshot_tools PRIVATE
  import/wwise/actions.c
  import/wwise/authoring.c
  import/wwise/bridges.c
  import/wwise/buses.c
  import/wwise/containers.c
  import/wwise/conversion.c
  import/wwise/curves.c
  import/wwise/decisions.c
  import/wwise/effects.c
  import/wwise/elements.c
  import/wwise/event_keys.c
  import/wwise/events.c
  import/wwise/game_syncs.c
  import/wwise/lost_groups.c
  import/wwise/mix_actions.c
  import/wwise/playlists.c
  import/wwise/project_text.c
  import/wwise/random.c
  import/wwise/segments.c
  import/wwise/sounds.c
  import/wwise/switches.c
  import/wwise/tones.c
  import/wwise/traits.c
  import/wwise/transitions.c
  import/wwise/tree.c
  import/wwise/tree_text.c
  import/wwise/work_unit.c
  import/wwise/wwise.c
  import/wwise/yaml_values.c)
