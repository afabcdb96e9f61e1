target_sources(earshot_objects PRIVATE
  dsp/converter.c dsp/kernel_avx2.c dsp/kernel_avx512.c dsp/kernel_avx512_quick.c
  dsp/kernel_neon.c dsp/kernel_plain.c dsp/kernel_sse2.c dsp/processor.c
  dsp/limiter.c dsp/output.c dsp/quick_filter.c dsp/resampler.c dsp/sinc.c dsp/sinc_filter.c)

# The effects, and the filters of voices and buses.
target_sources(earshot_objects PRIVATE
  dsp/compressor.c dsp/delay.c dsp/effect.c dsp/effect_kinds.c dsp/filter.c dsp/filter_avx2.c
  dsp/filter_avx512.c dsp/filter_neon.c dsp/filter_shapes.c dsp/planes.c dsp/reverb.c
  dsp/reverb_design.c)

# MSVC, and Clang in its place, take instruction sets for a whole file instead of EAR_TARGET.
if((MSVC OR CMAKE_C_SIMULATE_ID STREQUAL MSVC) AND CMAKE_C_COMPILER_ARCHITECTURE_ID MATCHES "^(x64|X86)$")
  if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
    set(avx2 /arch:AVX2)
    set(avx512 /arch:AVX512)
  else()
    set(avx2 -mavx2)
    set(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vnni)
  endif()
  set_source_files_properties(dsp/filter_avx2.c dsp/kernel_avx2.c
    PROPERTIES COMPILE_OPTIONS "${avx2}")
  set_source_files_properties(dsp/filter_avx512.c dsp/kernel_avx512.c dsp/kernel_avx512_quick.c
    PROPERTIES COMPILE_OPTIONS "${avx512}")
endif()
