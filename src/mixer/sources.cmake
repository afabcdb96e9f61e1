target_sources(earshot_objects PRIVATE
  mixer/buses.c
  mixer/ducks.c
  mixer/effect_chain.c
  mixer/meter.c
  mixer/mix_voice.c
  mixer/mixer.c
  mixer/read_voice.c mixer/shaped_voices.c
  mixer/tone_filters.c
  mixer/voice_tone.c
  mixer/voices.c)
