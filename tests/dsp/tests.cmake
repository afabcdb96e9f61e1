earshot_test(dsp kernels SOURCES dsp/voice.c)
earshot_test(dsp output)
earshot_test(dsp quality SOURCES dsp/voice.c)
earshot_test(dsp same_bits)
