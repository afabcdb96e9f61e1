target_sources(earshot_tools PRIVATE common/output_file.c)
