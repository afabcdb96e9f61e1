/* FAudio has no loopback device. It runs on SDL's dummy one, whose thread only hands over the
 * mixing function, so that the thread that is timed can call it. */
#include "contender.h"

#include <F3DAudio.h>
#include <FAudio.h>
#include <math.h>

/* It mixes 10 ms at a time, whatever is asked of it. */
#define QUANTUM_FRAMES (WORKLOAD_OUTPUT_HZ / 100)
#define HIGHEST_PITCH 4.0F

typedef struct faudio {
    FAudio *engine;
    FAudioMasteringVoice *master;
    _Atomic(FAudioEngineCallEXT) mix;
    F3DAUDIO_HANDLE space;
    uint32_t voice_count;
    FAudioSourceVoice *voices[WORKLOAD_MOST_VOICES];
    float quantum[2 * QUANTUM_FRAMES];
    size_t frames_left;
} faudio;

static void check(uint32_t result) {
    if (result != 0) {
        g_error("FAudio failed with %#x", result);
    }
}

static void hand_over(FAudioEngineCallEXT mix, FAudio *engine, float *output, void *state) {
    (void)engine;
    output[0] = 0;
    ((faudio *)state)->mix = mix;
}

static void open_device(faudio *fa) {
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    check(FAudioCreate(&fa->engine, 0, FAUDIO_DEFAULT_PROCESSOR));
    FAudio_SetEngineProcedureEXT(fa->engine, hand_over, fa);
    check(FAudio_CreateMasteringVoice(fa->engine, &fa->master, 2, WORKLOAD_OUTPUT_HZ, 0, 0, NULL));
    uint32_t frames = 0;
    FAudio_GetProcessingQuantum(fa->engine, &frames, NULL);
    if (frames != QUANTUM_FRAMES) {
        g_error("FAudio mixes %u frames at a time", frames);
    }
    while (!fa->mix) {
        g_usleep(1000);
    }
    F3DAudioInitialize(SPEAKER_STEREO, 343, fa->space);
}

static FAudioSourceVoice *start_voice(const faudio *fa, const workload *load,
                                      const workload_voice *voice) {
    uint32_t rate_hz = load->clip_rate_hz;
    bool is_filtered = load->kind == WORKLOAD_LOW_PASSED;
    FAudioWaveFormatEx format = {FAUDIO_FORMAT_PCM, 1, rate_hz, 2 * rate_hz, 2, 16, 0};
    FAudioSourceVoice *source = NULL;
    check(FAudio_CreateSourceVoice(fa->engine, &source, &format,
                                   is_filtered ? FAUDIO_VOICE_USEFILTER : 0, HIGHEST_PITCH, NULL,
                                   NULL, NULL));
    if (is_filtered) {
        float corner = (float)(2 * sin(G_PI * WORKLOAD_LOWPASS_HZ / WORKLOAD_OUTPUT_HZ));
        FAudioFilterParameters filter = {FAudioLowPassFilter, corner, (float)G_SQRT2};
        check(FAudioVoice_SetFilterParameters(source, &filter, FAUDIO_COMMIT_NOW));
    }
    uint32_t first_frame = (uint32_t)(voice->start_s * rate_hz);
    FAudioBuffer buffer = {.AudioBytes = 2 * rate_hz,
                           .pAudioData = (const uint8_t *)load->clips[voice->clip],
                           .PlayBegin = first_frame,
                           .PlayLength = rate_hz - first_frame,
                           .LoopLength = rate_hz,
                           .LoopCount = FAUDIO_LOOP_INFINITE};
    check(FAudioSourceVoice_SubmitSourceBuffer(source, &buffer, NULL));
    check(FAudioSourceVoice_SetFrequencyRatio(source, (float)voice->pitch, FAUDIO_COMMIT_NOW));
    check(FAudioVoice_SetVolume(source, (float)pow(10, load->volume_db / 20), FAUDIO_COMMIT_NOW));
    check(FAudioSourceVoice_Start(source, 0, FAUDIO_COMMIT_NOW));
    return source;
}

static void move(void *state, const ear_vector *positions) {
    static const F3DAUDIO_LISTENER listener = {.OrientFront = {0, 0, 1}, .OrientTop = {0, 1, 0}};
    const faudio *fa = state;
    F3DAUDIO_EMITTER emitter = {.ChannelCount = 1, .CurveDistanceScaler = 1};
    float gains[2];
    F3DAUDIO_DSP_SETTINGS result = {
        .pMatrixCoefficients = gains, .SrcChannelCount = 1, .DstChannelCount = 2};
    for (uint32_t i = 0; i < fa->voice_count; i++) {
        emitter.Position = (F3DAUDIO_VECTOR){positions[i].x, positions[i].y, -positions[i].z};
        F3DAudioCalculate(fa->space, &listener, &emitter, F3DAUDIO_CALCULATE_MATRIX, &result);
        check(
            FAudioVoice_SetOutputMatrix(fa->voices[i], fa->master, 1, 2, gains, FAUDIO_COMMIT_NOW));
    }
}

static void render(void *state, float *stereo, size_t frames) {
    faudio *fa = state;
    for (size_t done = 0; done < frames;) {
        if (fa->frames_left == 0) {
            memset(fa->quantum, 0, sizeof fa->quantum);
            fa->mix(fa->engine, fa->quantum);
            fa->frames_left = QUANTUM_FRAMES;
        }
        size_t count = MIN(frames - done, fa->frames_left);
        memcpy(stereo + 2 * done, fa->quantum + 2 * (QUANTUM_FRAMES - fa->frames_left),
               2 * count * sizeof *stereo);
        fa->frames_left -= count;
        done += count;
    }
}

static void close_device(void *state) {
    g_autofree faudio *fa = state;
    for (uint32_t i = 0; i < fa->voice_count; i++) {
        FAudioVoice_DestroyVoice(fa->voices[i]);
    }
    FAudioVoice_DestroyVoice(fa->master);
    FAudio_Release(fa->engine);
}

static player play(const contender *self, const workload *load) {
    (void)self;
    faudio *fa = g_new0(faudio, 1);
    open_device(fa);
    fa->voice_count = load->voice_count;
    for (uint32_t i = 0; i < fa->voice_count; i++) {
        fa->voices[i] = start_voice(fa, load, &load->voices[i]);
    }
    return (player){fa, move, render, close_device};
}

contender faudio_contender(void) {
    uint32_t version = FAudioLinkedVersion();
    contender self = {.play = play};
    g_snprintf(self.name, sizeof self.name, "FAudio %u.%02u", version / 10000 % 100,
               version / 100 % 100);
    return self;
}
