target_sources(earshot_tools PRIVATE
  common/diagnostics.c common/output_file.c common/spelling.c common/text_file.c)
