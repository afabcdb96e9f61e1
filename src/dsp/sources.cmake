target_sources(earshot_objects PRIVATE
  dsp/converter.c dsp/kernel_avx2.c dsp/kernel_avx512.c dsp/kernel_avx512_quick.c
  dsp/kernel_plain.c dsp/kernel_sse2.c
  dsp/limiter.c dsp/output.c dsp/quick_filter.c dsp/resampler.c dsp/sinc.c dsp/sinc_filter.c)

# The effects, and the filters of voices and buses.
target_sources(earshot_objects PRIVATE
  dsp/compressor.c dsp/delay.c dsp/effect.c dsp/effect_kinds.c dsp/filter.c dsp/filter_avx2.c
  dsp/filter_avx512.c dsp/filter_shapes.c dsp/planes.c dsp/reverb.c dsp/reverb_design.c)
