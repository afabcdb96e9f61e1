#include <earshot/earshot.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An effect that rounds the sound to a few bits. Its state is the size of one step. */
static void *crush_create(void *user, const ear_effect_setting *settings, size_t count) {
    (void)user;
    float bits = 8;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(settings[i].name, "bits") == 0) {
            bits = settings[i].value;
        }
    }
    float *step = malloc(sizeof *step);
    if (step) {
        *step = exp2f(1 - bits);
    }
    return step;
}

static bool crush_process(void *state, float *left, float *right, uint32_t frames) {
    float step = *(float *)state;
    for (uint32_t i = 0; i < frames; i++) {
        left[i] = roundf(left[i] / step) * step;
        right[i] = roundf(right[i] / step) * step;
    }
    return false; /* it has no tail */
}

/* A source that gives a tenth of a second of a 500 Hz square wave. */
static uint32_t beep_read(void *user, const ear_source_call *call, float *left, float *right,
                          uint32_t frames) {
    (void)user;
    uint32_t done = 0;
    for (; done < frames && call->frame + done < EAR_CLOCK_HZ / 10; done++) {
        left[done] = right[done] = (call->frame + done) % 96 < 48 ? 0.3F : -0.3F;
    }
    return done;
}

static void add_plugins(ear_config *config) {
    static const ear_effect_type crush = {
        .name = "crush", .create = crush_create, .process = crush_process, .destroy = free};
    static const ear_source_type beep = {.name = "beep", .is_stereo = true, .read = beep_read};
    config->effects = &crush;
    config->effect_count = 1;
    config->sources = &beep;
    config->source_count = 1;
}
