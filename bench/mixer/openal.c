/* OpenAL Soft on a loopback device, which mixes on the thread that asks. It is loaded by name, so
 * that two versions can take turns in one process. */
#include "contender.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <dlfcn.h>
#include <math.h>

#define FIND(al, function) ((__typeof__(&(function)))find((al)->library, #function))

typedef void (*any_function)(void);

typedef struct openal {
    void *library;
    ALCdevice *device;
    ALCcontext *context;
    ALsizei clip_count;
    ALsizei voice_count;
    ALuint buffers[WORKLOAD_CLIPS];
    ALuint sources[WORKLOAD_MOST_VOICES];
    /* These are called while it is timed, so they are found beforehand. */
    LPALCMAKECONTEXTCURRENT make_current;
    LPALDEFERUPDATESSOFT defer_updates;
    LPALPROCESSUPDATESSOFT process_updates;
    LPALSOURCE3F set_vector;
    LPALCRENDERSAMPLESSOFT render;
} openal;

static any_function find(void *library, const char *name) {
    union {
        void *object;
        any_function function;
    } symbol = {dlsym(library, name)};
    if (!symbol.object) {
        g_error("OpenAL has no %s", name);
    }
    return symbol.function;
}

void *openal_load(const char *path) {
    /* Otherwise it would probe the machine's sound servers, even for a loopback device. */
    g_setenv("ALSOFT_DRIVERS", "null", TRUE);
    /* In a namespace of its own, a newer build gets the newer C++ library that it came with. */
    void *library = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
    if (!library) {
        g_error("%s", dlerror());
    }
    return library;
}

static openal *open_device(void *library) {
    static const ALCint attributes[] = {
        ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,      ALC_FORMAT_TYPE_SOFT,
        ALC_FLOAT_SOFT,           ALC_FREQUENCY,        WORKLOAD_OUTPUT_HZ,
        ALC_MONO_SOURCES,         WORKLOAD_MOST_VOICES, 0};
    openal *al = g_new0(openal, 1);
    al->library = library;
    al->make_current = FIND(al, alcMakeContextCurrent);
    al->device = FIND(al, alcLoopbackOpenDeviceSOFT)(NULL);
    al->context = al->device ? FIND(al, alcCreateContext)(al->device, attributes) : NULL;
    if (!al->context || !al->make_current(al->context)) {
        g_error("OpenAL has no loopback device");
    }
    al->defer_updates = FIND(al, alDeferUpdatesSOFT);
    al->process_updates = FIND(al, alProcessUpdatesSOFT);
    al->set_vector = FIND(al, alSource3f);
    al->render = FIND(al, alcRenderSamplesSOFT);
    return al;
}

static void close_device(void *state) {
    g_autofree openal *al = state;
    al->make_current(al->context);
    FIND(al, alDeleteSources)(al->voice_count, al->sources);
    FIND(al, alDeleteBuffers)(al->clip_count, al->buffers);
    al->make_current(NULL);
    FIND(al, alcDestroyContext)(al->context);
    FIND(al, alcCloseDevice)(al->device);
}

/* Its low-pass is a shelf, whose corner is fixed at 5 kHz. */
static void add_lowpass(const openal *al) {
    ALuint filter = 0;
    FIND(al, alGenFilters)(1, &filter);
    FIND(al, alFilteri)(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    FIND(al, alFilterf)(filter, AL_LOWPASS_GAINHF, 0.7F);
    for (ALsizei i = 0; i < al->voice_count; i++) {
        FIND(al, alSourcei)(al->sources[i], AL_DIRECT_FILTER, (ALint)filter);
    }
    FIND(al, alDeleteFilters)(1, &filter);
}

static void add_voices(openal *al, const workload *load, ALint resampler) {
    ALsizei rate_hz = (ALsizei)load->clip_rate_hz;
    al->clip_count = (ALsizei)load->clip_count;
    al->voice_count = (ALsizei)load->voice_count;
    FIND(al, alGenBuffers)(al->clip_count, al->buffers);
    LPALBUFFERDATA fill = FIND(al, alBufferData);
    for (ALsizei i = 0; i < al->clip_count; i++) {
        fill(al->buffers[i], AL_FORMAT_MONO16, load->clips[i], 2 * rate_hz, rate_hz);
    }
    FIND(al, alGenSources)(al->voice_count, al->sources);
    LPALSOURCEI set_integer = FIND(al, alSourcei);
    LPALSOURCEF set_float = FIND(al, alSourcef);
    for (ALsizei i = 0; i < al->voice_count; i++) {
        const workload_voice *voice = &load->voices[i];
        ALuint source = al->sources[i];
        set_integer(source, AL_BUFFER, (ALint)al->buffers[voice->clip]);
        set_integer(source, AL_LOOPING, AL_TRUE);
        set_integer(source, AL_SOURCE_RESAMPLER_SOFT, resampler);
        set_float(source, AL_PITCH, (float)voice->pitch);
        set_float(source, AL_GAIN, (float)pow(10, load->volume_db / 20));
        set_float(source, AL_SEC_OFFSET, (float)voice->start_s);
    }
}

static void move(void *state, const ear_vector *positions) {
    const openal *al = state;
    al->make_current(al->context);
    al->defer_updates();
    for (ALsizei i = 0; i < al->voice_count; i++) {
        al->set_vector(al->sources[i], AL_POSITION, positions[i].x, positions[i].y, positions[i].z);
    }
    al->process_updates();
}

static void render(void *state, float *stereo, size_t frames) {
    const openal *al = state;
    al->render(al->device, stereo, (ALCsizei)frames);
}

static player play(const contender *self, const workload *load) {
    openal *al = open_device(self->library);
    add_voices(al, load, self->setting);
    if (load->kind == WORKLOAD_LOW_PASSED) {
        add_lowpass(al);
    }
    FIND(al, alSourcePlayv)(al->voice_count, al->sources);
    if (FIND(al, alGetError)() != AL_NO_ERROR) {
        g_error("OpenAL refused the voices");
    }
    return (player){al, move, render, close_device};
}

static const char *resampler_name(const openal *al, ALint index) {
    return FIND(al, alGetStringiSOFT)(AL_RESAMPLER_NAME_SOFT, index);
}

static ALint find_resampler(const openal *al, const char *name) {
    if (!name) {
        return FIND(al, alGetInteger)(AL_DEFAULT_RESAMPLER_SOFT);
    }
    for (ALint i = 0; i < FIND(al, alGetInteger)(AL_NUM_RESAMPLERS_SOFT); i++) {
        if (g_str_equal(resampler_name(al, i), name)) {
            return i;
        }
    }
    g_error("OpenAL has no resampler called '%s'", name);
}

contender openal_contender(void *library, const char *resampler) {
    openal *al = open_device(library);
    contender self = {.play = play, .library = library, .setting = find_resampler(al, resampler)};
    const char *version = FIND(al, alGetString)(AL_VERSION); /* as in "1.1 ALSOFT 1.19.1" */
    const char *last_space = strrchr(version, ' ');
    g_snprintf(self.name, sizeof self.name, "OpenAL Soft %s, %s",
               last_space ? last_space + 1 : version, resampler_name(al, self.setting));
    close_device(al);
    return self;
}
