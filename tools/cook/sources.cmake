target_sources(earshot_tools PRIVATE
  cook/bodies.c cook/budget.c cook/clip.c cook/commands.c cook/constants.c cook/cook.c
  cook/csharp_names.c cook/draft.c cook/events.c
  cook/files.c cook/footprint.c cook/header.c cook/heads.c cook/identifier.c cook/leaves.c
  cook/mix.c cook/names.c cook/nodes.c cook/pace.c cook/played.c cook/sections.c cook/survey.c
  cook/tables.c cook/timelines.c cook/traits.c cook/transitions.c cook/units.c)

target_sources(earshot_tools PRIVATE
  cli/inspect.c cli/inspect_facts.c cli/inspect_grid.c cli/inspect_json.c cli/inspect_table.c)
