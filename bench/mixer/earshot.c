/* Earshot through its public API, pulled as a host's audio thread would pull it. */
#include "contender.h"

#include <math.h>

#define DEFAULT_VOICES 256

typedef struct earshot {
    char *folder;
    ear_engine *engine;
    uint32_t voice_count;
    ear_object objects[WORKLOAD_MOST_VOICES];
} earshot;

/* Clip n is the event whose id is n + 1. */
static char *cook_workload(const char *folder, const workload *load) {
    g_autoptr(GString) yaml = g_string_new(NULL);
    g_string_printf(yaml, "settings: {voices: %u}\nevents:\n",
                    MAX(load->voice_count, DEFAULT_VOICES));
    for (uint32_t clip = 0; clip < load->clip_count; clip++) {
        g_autofree char *name = g_strdup_printf("%u.wav", clip);
        write_mono_wav(folder, name, load->clips[clip], load->clip_rate_hz, load->clip_rate_hz);
        g_string_append_printf(yaml, "  clip%u: {id: %u, file: %s, loop: true, distance: [1m, 50m]",
                               clip, clip + 1, name);
        if (load->kind == WORKLOAD_LOW_PASSED) {
            g_string_append_printf(yaml, ", lowpass: %dHz", WORKLOAD_LOWPASS_HZ);
        }
        g_string_append(yaml, "}\n");
    }
    return cook_bank(folder, yaml->str);
}

static void start_voices(earshot *ear, const workload *load) {
    for (uint32_t clip = 0; clip < load->clip_count; clip++) {
        load_and_wait(ear->engine, clip + 1);
    }
    for (uint32_t i = 0; i < load->voice_count; i++) {
        const workload_voice *voice = &load->voices[i];
        ear->objects[i] = ear_create_object(ear->engine);
        ear_command_data command = ear_default_command(EAR_COMMAND_PLAY);
        command.name = voice->clip + 1;
        command.object = ear->objects[i];
        command.volume_db = (float)load->volume_db;
        command.pitch_st = (float)(12 * log2(voice->pitch));
        command.time_s = voice->start_s;
        require(ear_send(ear->engine, &command, NULL));
    }
    ear_update(ear->engine);
}

static void move(void *state, const ear_vector *positions) {
    const earshot *ear = state;
    for (uint32_t i = 0; i < ear->voice_count; i++) {
        require(ear_move(ear->engine, ear->objects[i], positions[i]));
    }
    ear_update(ear->engine);
    /* Such as `virtual`, which would mean that it mixes fewer voices than the others. */
    for (ear_notice notice; ear_poll(ear->engine, &notice);) {
        if (notice.type != EAR_NOTICE_START && notice.type != EAR_NOTICE_LOAD) {
            g_error("Earshot gave the notice '%s'", ear_notice_type_name(notice.type));
        }
    }
}

static void render(void *state, float *stereo, size_t frames) {
    const earshot *ear = state;
    require(ear_pull(ear->engine, stereo, frames));
}

static void destroy(void *state) {
    g_autofree earshot *ear = state;
    ear_destroy(ear->engine);
    remove_tree(ear->folder);
    g_free(ear->folder);
}

static player play(const contender *self, const workload *load) {
    earshot *ear = g_new0(earshot, 1);
    ear->folder = make_memory_folder();
    ear->voice_count = load->voice_count;
    g_autofree char *bank_path = cook_workload(ear->folder, load);
    ear_config config = ear_default_config();
    config.bank_path = bank_path;
    config.output = EAR_OUTPUT_PULL;
    config.pull_rate_hz = WORKLOAD_OUTPUT_HZ;
    config.simd = (ear_simd)self->setting;
    require(ear_create(&config, &ear->engine));
    start_voices(ear, load);
    return (player){ear, move, render, destroy};
}

contender earshot_contender(ear_simd most) {
    static const char *const names[] = {[EAR_SIMD_BEST] = "Earshot",
                                        [EAR_SIMD_NONE] = "Earshot, plain C",
                                        [EAR_SIMD_SSE2] = "Earshot, SSE2",
                                        [EAR_SIMD_AVX2] = "Earshot, AVX2"};
    contender self = {.play = play, .setting = (int)most};
    g_strlcpy(self.name, names[most], sizeof self.name);
    return self;
}
