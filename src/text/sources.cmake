target_sources(earshot_objects PRIVATE
  text/slice.c text/quantity.c text/words.c text/reading.c text/fields.c text/syntax.c
  text/parse.c)
