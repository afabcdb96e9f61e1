target_sources(earshot_tools PRIVATE
  cook/budget.c cook/clip.c cook/cook.c cook/files.c cook/footprint.c cook/header.c cook/heads.c
  cook/identifier.c cook/leaves.c cook/names.c cook/nodes.c cook/sections.c cook/survey.c
  cook/tables.c)

target_sources(earshot_tools PRIVATE
  cli/inspect.c cli/inspect_facts.c cli/inspect_grid.c cli/inspect_json.c cli/inspect_table.c)
