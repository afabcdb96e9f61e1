target_sources(earshot_tools PRIVATE
  cook/budget.c cook/clip.c cook/cook.c cook/files.c cook/footprint.c cook/header.c cook/heads.c
  cook/identifier.c cook/leaves.c cook/names.c cook/nodes.c cook/sections.c cook/survey.c
  cook/tables.c)
