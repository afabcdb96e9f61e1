/* What the files of the mixer share. */
#ifndef EAR_MIXER_STATE_H
#define EAR_MIXER_STATE_H

#include "base/list.h"
#include "media/read_ahead.h"
#include "mixer/buses.h"
#include "mixer/mixer.h"

struct ear_voice {
    int64_t frame; /* it is mixed up to here, and the cursor stands here */
    ear_cursor cursor;
    const ear_sinc_filter *filter;
    ear_stretch stretch; /* the last one read, which is nearly always the next one too */
    uint32_t bus;
    bool is_stereo;
    float gain;
    ear_ramp level;     /* playback's fades */
    ear_ramp edge;      /* the ramp in or out */
    int64_t last_frame; /* once it is given up, it is freed here; until then EAR_NEVER */
};

/* The most source frames that one step reads. */
#define EAR_WINDOW_FRAMES (EAR_STEP_FRAMES * (EAR_MAX_STEP / EAR_UNIT_STEP) + 2 * EAR_MAX_REACH + 2)

struct ear_mixer {
    const ear_bank *bank;
    ear_pins *pins;
    ear_resampler *resampler;
    ear_buses buses;
    int64_t step_frame;

    ear_voice *voices;
    ear_read_ahead *held_pages; /* of each voice that was given up */
    ear_pool voice_pool;
    ear_list active;
    ear_link *active_links;

    int16_t window[2][EAR_WINDOW_FRAMES];
};

#endif
