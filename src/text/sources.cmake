target_sources(earshot_objects PRIVATE text/slice.c text/quantity.c)
