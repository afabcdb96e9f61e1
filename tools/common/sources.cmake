target_sources(earshot_tools PRIVATE
  common/diagnostics.c common/file_draft.c common/output_file.c common/spelling.c common/text_file.c)
# For O_TMPFILE.
set_source_files_properties(common/file_draft.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
