target_sources(test_support PRIVATE
  support/keep.c support/manual.c support/pulse.c support/render.c support/sandbox.c support/sound.c
  support/spectrum.c)
