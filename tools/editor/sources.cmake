option(EARSHOT_LIVE_PAGE "Serve the editor's page from the source folder, to work on it" OFF)

pkg_check_modules(GIO REQUIRED IMPORTED_TARGET GLOBAL gio-2.0)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)

set(web "${CMAKE_CURRENT_LIST_DIR}/web")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/web_files_table.c")
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS "${web}/*")
add_custom_command(OUTPUT "${embedded}"
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${web}" "-DOUTPUT=${embedded}"
    -P "${CMAKE_CURRENT_LIST_DIR}/embed.cmake"
  DEPENDS ${web_files} editor/embed.cmake
  COMMENT "Embedding the editor's page"
  VERBATIM)

# A library of its own, so that only the program and the editor's tests link a web server.
add_library(earshot_editor STATIC "${embedded}"
  editor/broadcast.c editor/core.c editor/edition.c editor/features.c editor/guard.c
  editor/player.c editor/problems.c editor/project_file.c editor/request.c editor/server.c
  editor/session.c editor/watcher.c editor/web_files.c
  editor/audition.c editor/catalogue.c editor/event_tree.c editor/game_state.c
  editor/history.c editor/outline.c editor/patch.c editor/scalar.c editor/sheet.c editor/splice.c
  editor/values.c)
target_sources(earshot_editor PRIVATE editor/profiler.c editor/profiler_games.c)
target_link_libraries(earshot_editor PUBLIC earshot_tools PkgConfig::GIO "${CIVETWEB_LIBRARY}")
target_link_libraries(earshot_editor PRIVATE PkgConfig::YAML)
# For realpath.
target_compile_definitions(earshot_editor PUBLIC _XOPEN_SOURCE=700)
if(EARSHOT_LIVE_PAGE)
  target_compile_definitions(earshot_editor PRIVATE EARSHOT_WEB_FOLDER="${web}")
endif()
include(editor/timeline/sources.cmake)
