target_sources(earshot_objects PRIVATE
  bank/bank.c bank/check_commands.c bank/check_curves.c bank/check_events.c bank/check_media.c
  bank/check_mix.c bank/check_names.c bank/check_nodes.c bank/check_timelines.c bank/map.c bank/tempo.c
  bank/validate.c)
