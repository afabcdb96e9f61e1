pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
target_link_libraries(earshot_tools PRIVATE PkgConfig::YAML)
target_sources(earshot_tools PRIVATE
  project/arena.c
  project/bounds.c
  project/buses.c
  project/cases.c
  project/document.c
  project/events.c
  project/fields.c
  project/folders.c
  project/groups.c
  project/names.c
  project/nodes.c
  project/paths.c
  project/pattern.c
  project/project.c
  project/properties.c
  project/schema.c
  project/search.c
  project/settings.c
  project/shortlist.c
  project/switches.c
  project/syntax.c
  project/tree.c
  project/values.c)
