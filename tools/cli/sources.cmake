# The examples use the synthesiser too.
target_sources(earshot_tools PRIVATE cli/synth_music.c cli/synth_parts.c cli/synth_steps.c)
target_link_libraries(earshot_tools PRIVATE PkgConfig::SNDFILE)

add_executable(earshot
  cli/main.c cli/overwrite.c cli/progress.c cli/run_build.c cli/run_check.c cli/run_init.c
  cli/run_devices.c
  cli/run_import.c cli/run_import_chart.c
  cli/run_inspect.c cli/run_play.c cli/run_render.c cli/starter.c cli/subcommand.c)
target_link_libraries(earshot PRIVATE earshot_tools)
