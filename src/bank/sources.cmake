target_sources(earshot_objects PRIVATE bank/bank.c bank/validate.c)
