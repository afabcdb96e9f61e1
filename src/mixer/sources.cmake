target_sources(earshot_objects PRIVATE
  mixer/buses.c
  mixer/mix_voice.c
  mixer/mixer.c)
