target_sources(earshot_objects PRIVATE loader/decoder.c)
