target_sources(earshot_objects PRIVATE bank/bank.c bank/tempo.c bank/validate.c)
