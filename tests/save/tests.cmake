add_library(test_saving STATIC save/saving.c)
target_link_libraries(test_saving PUBLIC test_game)

earshot_test(save format LIBRARIES test_saving)
earshot_test(save music LIBRARIES test_saving)
earshot_test(save state LIBRARIES test_saving LABELS threaded)
