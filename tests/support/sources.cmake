target_sources(test_support PRIVATE support/sandbox.c support/sound.c)
target_sources(test_support PRIVATE support/spectrum.c)
target_sources(test_support PRIVATE support/pulse.c)
target_sources(test_support PRIVATE support/render.c)
