target_sources(test_support PRIVATE
  support/manual.c support/pulse.c support/render.c support/sandbox.c support/sound.c
  support/spectrum.c)
