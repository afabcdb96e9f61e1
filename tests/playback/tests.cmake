add_library(playback_stage STATIC playback/stage.c)
target_link_libraries(playback_stage PUBLIC test_support)

foreach(name choices clicks fades loops properties seams streams targets timing)
  earshot_test(playback ${name} LIBRARIES playback_stage)
endforeach()
