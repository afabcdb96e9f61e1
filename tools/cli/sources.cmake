add_executable(earshot
  cli/build_outputs.c cli/complete.c cli/depfile.c cli/manual_page.c cli/until_interrupted.c
  cli/main.c cli/overwrite.c cli/progress.c cli/run_build.c cli/run_check.c cli/run_init.c
  cli/run_devices.c cli/run_edit.c cli/run_schema.c
  cli/run_import.c cli/run_import_angelica.c cli/run_import_chart.c cli/run_import_wwise.c
  cli/run_waveform.c
  cli/run_inspect.c cli/run_play.c cli/run_render.c cli/run_replay.c cli/starter.c cli/subcommand.c)
target_link_libraries(earshot PRIVATE earshot_editor)
set_target_properties(earshot PROPERTIES EXPORT_NAME cli)
add_executable(earshot::cli ALIAS earshot)
