target_sources(earshot_objects PRIVATE
  engine/calls.c
  engine/clock_calibration.c
  engine/create.c
  engine/numbers.c
  engine/object_names.c
  engine/objects.c
  engine/poll.c
  engine/pull.c
  engine/questions.c
  engine/resolve.c
  engine/send.c
  engine/text_commands.c)
