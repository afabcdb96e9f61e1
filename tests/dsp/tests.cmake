add_library(test_voice STATIC dsp/voice.c)
target_link_libraries(test_voice PUBLIC test_support)

earshot_test(dsp kernels LIBRARIES test_voice)
earshot_test(dsp output)
earshot_test(dsp quality LIBRARIES test_voice)
earshot_test(dsp same_bits)
