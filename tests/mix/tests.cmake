add_library(mix_studio STATIC mix/studio.c)
target_link_libraries(mix_studio PUBLIC playback_stage)

foreach(name buses deeds limits manual music parameters queue space timing voices)
  earshot_test(mix ${name} LIBRARIES mix_studio)
endforeach()
earshot_test(mix game LIBRARIES mix_studio test_game)
earshot_test(mix property SOURCES mix/audit.c mix/dice.c LIBRARIES mix_studio test_game)
