add_library(music_band STATIC music/band.c music/composer.c)
target_link_libraries(music_band PUBLIC playback_stage)

foreach(name beats changes cues manual properties transitions)
  earshot_test(music ${name} LIBRARIES music_band)
endforeach()
earshot_test(music work SOURCES music/held.c LIBRARIES music_band test_saving)
