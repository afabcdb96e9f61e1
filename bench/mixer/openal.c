/* OpenAL Soft on a loopback device, which mixes on the thread that asks. */
#include "contender.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <glib.h>
#include <math.h>

typedef struct openal {
    ALCdevice *device;
    ALCcontext *context;
    ALuint buffers[WORKLOAD_CLIPS];
    ALuint sources[WORKLOAD_VOICES];
} openal;

static void open_device(openal *al) {
    static const ALCint attributes[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
        ALC_FLOAT_SOFT,           ALC_FREQUENCY,   WORKLOAD_OUTPUT_HZ,
        ALC_MONO_SOURCES,         WORKLOAD_VOICES, 0};
    /* Otherwise it would probe the machine's sound servers, even for a loopback device. */
    g_setenv("ALSOFT_DRIVERS", "null", TRUE);
    al->device = alcLoopbackOpenDeviceSOFT(NULL);
    al->context = al->device ? alcCreateContext(al->device, attributes) : NULL;
    if (!al->context || !alcMakeContextCurrent(al->context)) {
        g_error("OpenAL has no loopback device");
    }
}

static ALint find_resampler(const char *name) {
    if (!name) {
        return alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
    }
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); i++) {
        if (g_str_equal(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i), name)) {
            return i;
        }
    }
    g_error("OpenAL has no resampler called '%s'", name);
}

static void start_voices(openal *al, const workload *load, ALint resampler) {
    ALsizei rate_hz = (ALsizei)load->clip_rate_hz;
    alGenBuffers(WORKLOAD_CLIPS, al->buffers);
    for (size_t i = 0; i < WORKLOAD_CLIPS; i++) {
        alBufferData(al->buffers[i], AL_FORMAT_MONO16, load->clips[i], 2 * rate_hz, rate_hz);
    }
    alGenSources(WORKLOAD_VOICES, al->sources);
    for (size_t i = 0; i < WORKLOAD_VOICES; i++) {
        const workload_voice *voice = &load->voices[i];
        ALuint source = al->sources[i];
        alSourcei(source, AL_BUFFER, (ALint)al->buffers[voice->clip]);
        alSourcei(source, AL_LOOPING, AL_TRUE);
        alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler);
        alSourcef(source, AL_PITCH, (float)voice->pitch);
        alSourcef(source, AL_GAIN, (float)pow(10, WORKLOAD_VOLUME_DB / 20));
        alSourcef(source, AL_SEC_OFFSET, (float)voice->start_s);
    }
    alSourcePlayv(WORKLOAD_VOICES, al->sources);
    if (alGetError() != AL_NO_ERROR) {
        g_error("OpenAL refused the voices");
    }
}

static void render(void *state, float *stereo, size_t frames) {
    const openal *al = state;
    alcRenderSamplesSOFT(al->device, stereo, (ALCsizei)frames);
}

static void close_device(void *state) {
    g_autofree openal *al = state;
    alcMakeContextCurrent(al->context);
    alDeleteSources(WORKLOAD_VOICES, al->sources);
    alDeleteBuffers(WORKLOAD_CLIPS, al->buffers);
    alcMakeContextCurrent(NULL);
    alcDestroyContext(al->context);
    alcCloseDevice(al->device);
}

contender openal_open(const workload *load, const char *resampler) {
    openal *al = g_new0(openal, 1);
    open_device(al);
    ALint index = find_resampler(resampler);
    start_voices(al, load, index);
    char *name = g_strdup_printf("OpenAL %s, %s", alGetString(AL_VERSION),
                                 alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, index));
    return (contender){.name = name, .state = al, .render = render, .close = close_device};
}
