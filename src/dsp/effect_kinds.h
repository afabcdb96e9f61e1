/* The built-in effects and their settings. Banks store a kind by its number and its settings in
 * this order, so every list here only grows at its end. All of it suits any thread. */
#ifndef EAR_DSP_EFFECT_KINDS_H
#define EAR_DSP_EFFECT_KINDS_H

#include <earshot/types.h>

typedef enum ear_effect_kind {
    EAR_EFFECT_LOWPASS,
    EAR_EFFECT_HIGHPASS,
    EAR_EFFECT_EQ,
    EAR_EFFECT_COMPRESSOR,
    EAR_EFFECT_DELAY,
    EAR_EFFECT_REVERB,
    EAR_EFFECT_KIND_COUNT
} ear_effect_kind;

/* No kind has more. */
#define EAR_MAX_EFFECT_SETTINGS 8

typedef enum ear_setting_unit {
    EAR_SETTING_NUMBER,
    EAR_SETTING_SECONDS,
    EAR_SETTING_DECIBELS,
    EAR_SETTING_HERTZ,
    EAR_SETTING_WORD, /* its value is the word's place in `words` */
} ear_setting_unit;

typedef struct ear_setting_info {
    const char *name;
    ear_setting_unit unit;
    float default_value;
    float least; /* a gain may be `off` only if this is EAR_OFF_DB */
    float most;
    const char *description;
    const char *const *words; /* ends with NULL; itself NULL for the other units */
} ear_setting_info;

typedef struct ear_effect_info {
    const char *word;
    const char *description;
    const ear_setting_info *settings; /* the first is the main one */
    uint32_t setting_count;
} ear_effect_info;

/* NULL if there is no such kind. */
const ear_effect_info *ear_effect_info_of(uint32_t kind);

/* Whether a value lies from the least to the most, and is whole if it stands for a word. */
bool ear_setting_allows(const ear_setting_info *setting, float value);

/* The places of each kind's settings. */
enum {
    EAR_PASS_FREQUENCY,
    EAR_PASS_Q
};
enum {
    EAR_EQ_FREQUENCY,
    EAR_EQ_GAIN,
    EAR_EQ_Q,
    EAR_EQ_TYPE
};
enum {
    EAR_COMPRESSOR_THRESHOLD,
    EAR_COMPRESSOR_RATIO,
    EAR_COMPRESSOR_ATTACK,
    EAR_COMPRESSOR_RELEASE,
    EAR_COMPRESSOR_KNEE,
    EAR_COMPRESSOR_MAKEUP
};
enum {
    EAR_DELAY_TIME,
    EAR_DELAY_FEEDBACK,
    EAR_DELAY_DAMPING,
    EAR_DELAY_WET,
    EAR_DELAY_DRY,
    EAR_DELAY_PING_PONG
};
enum {
    EAR_REVERB_DECAY,
    EAR_REVERB_PREDELAY,
    EAR_REVERB_SIZE,
    EAR_REVERB_DAMPING,
    EAR_REVERB_LOW_CUT,
    EAR_REVERB_WIDTH,
    EAR_REVERB_WET,
    EAR_REVERB_DRY
};

typedef enum ear_eq_type {
    EAR_EQ_PEAK,
    EAR_EQ_LOW_SHELF,
    EAR_EQ_HIGH_SHELF,
} ear_eq_type;

#endif
