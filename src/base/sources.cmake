target_sources(earshot_objects PRIVATE base/hash.c base/maths.c base/memory.c)
