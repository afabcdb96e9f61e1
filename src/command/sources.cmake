target_sources(earshot_objects PRIVATE
  command/mailbox.c
  command/table.c
  command/translate.c
  command/words.c)
