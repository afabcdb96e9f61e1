target_sources(earshot_objects PRIVATE
  loader/budget.c
  loader/decoder.c
  loader/decoders.c
  loader/fetch.c
  loader/handover.c
  loader/lists.c
  loader/loader.c
  loader/questions.c
  loader/references.c
  loader/remote.c
  loader/tickets.c
  loader/units.c)
