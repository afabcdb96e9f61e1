#include "dsp/delay.h"

#include "base/maths.h"
#include "dsp/effect_kinds.h"

/* A corner of 800 Hz. */
#define DULLEST_POLE 0.9F

void ear_delay_init(ear_delay *delay, ear_arena *arena, const float *settings) {
    uint32_t frames = (uint32_t)ear_nearest_frame(ear_ticks_of_seconds(settings[EAR_DELAY_TIME]));
    *delay = (ear_delay){
        .ring = EAR_NEW(arena, float, (size_t)frames * 2),
        .frames = frames,
        .is_ping_pong = settings[EAR_DELAY_PING_PONG] != 0,
        .feedback = settings[EAR_DELAY_FEEDBACK],
        .pole = DULLEST_POLE * sqrtf(settings[EAR_DELAY_DAMPING]),
        .wet = ear_gain_of_db(settings[EAR_DELAY_WET]),
        .dry = ear_gain_of_db(settings[EAR_DELAY_DRY]),
    };
}

static void process_frame(ear_delay *delay, float *left, float *right) {
    float *slot = delay->ring + (size_t)delay->position * 2;
    float in[2] = {*left, *right};
    float back[2];
    *left = in[0] * delay->dry + slot[0] * delay->wet;
    *right = in[1] * delay->dry + slot[1] * delay->wet;
    for (size_t side = 0; side < 2; side++) {
        delay->dulled[side] =
            ear_flush(slot[side] * (1 - delay->pole) + delay->dulled[side] * delay->pole);
        back[side] = delay->dulled[side] * delay->feedback;
    }
    slot[0] = delay->is_ping_pong ? (in[0] + in[1]) / 2 + back[1] : in[0] + back[0];
    slot[1] = delay->is_ping_pong ? back[0] : in[1] + back[1];

    if (fabsf(slot[0]) + fabsf(slot[1]) > EAR_QUIET) {
        delay->tail_frames = delay->frames;
    } else if (delay->tail_frames > 0) {
        delay->tail_frames--;
    }
    delay->position = delay->position + 1 < delay->frames ? delay->position + 1 : 0;
}

bool ear_delay_process(ear_delay *delay, ear_stereo_step *step) {
    /* A copy can stay in registers, since no sample can be part of it. */
    ear_delay copy = *delay;
    for (size_t i = 0; i < EAR_STEP_FRAMES; i++) {
        process_frame(&copy, &step->sides[0][i], &step->sides[1][i]);
    }
    *delay = copy;
    return delay->tail_frames > 0;
}
