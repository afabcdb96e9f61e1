#include "dsp/effect_kinds.h"

#include "base/maths.h"

#include <stddef.h>

#define FLAT_Q 0.7071F

static const char *const eq_types[] = {"peak", "low_shelf", "high_shelf", NULL};
static const char *const truths[] = {"false", "true", NULL};

static const ear_setting_info lowpass[] = {
    {"frequency", EAR_SETTING_HERTZ, 1000, 10, 22000, "The corner", NULL},
    {"q", EAR_SETTING_NUMBER, FLAT_Q, 0.1F, 20, "The gain at the corner; higher resonates", NULL},
};

static const ear_setting_info highpass[] = {
    {"frequency", EAR_SETTING_HERTZ, 100, 10, 22000, "The corner", NULL},
    {"q", EAR_SETTING_NUMBER, FLAT_Q, 0.1F, 20, "The gain at the corner; higher resonates", NULL},
};

static const ear_setting_info eq[] = {
    {"frequency", EAR_SETTING_HERTZ, 1000, 10, 22000, "The middle of the peak or of the slope",
     NULL},
    {"gain", EAR_SETTING_DECIBELS, 0, -36, 24, "The boost or cut", NULL},
    {"q", EAR_SETTING_NUMBER, FLAT_Q, 0.1F, 20, "Higher is narrower, or steeper", NULL},
    {"type", EAR_SETTING_WORD, EAR_EQ_PEAK, 0, 2, "The shape of the band", eq_types},
};

static const ear_setting_info compressor[] = {
    {"threshold", EAR_SETTING_DECIBELS, -18, -80, 0, "The peak level above which it acts", NULL},
    {"ratio", EAR_SETTING_NUMBER, 4, 1, 100, "Decibels in for each one out, above it", NULL},
    {"attack", EAR_SETTING_SECONDS, 0.01F, 0, 1, "The time to turn down 63% of the way", NULL},
    {"release", EAR_SETTING_SECONDS, 0.15F, 0.001F, 10, "The time to come back 63% of the way",
     NULL},
    {"knee", EAR_SETTING_DECIBELS, 6, 0, 24, "The width of the bend around the threshold", NULL},
    {"makeup", EAR_SETTING_DECIBELS, 0, -24, 36, "A gain that follows it", NULL},
};

static const ear_setting_info delay[] = {
    {"time", EAR_SETTING_SECONDS, 0.3F, 0.001F, 10, "From one echo to the next", NULL},
    {"feedback", EAR_SETTING_NUMBER, 0.35F, 0, 0.99F, "Each echo's amplitude against the last",
     NULL},
    {"damping", EAR_SETTING_NUMBER, 0.3F, 0, 1, "How much duller each echo is than the last", NULL},
    {"wet", EAR_SETTING_DECIBELS, -6, EAR_OFF_DB, 12, "The level of the first echo", NULL},
    {"dry", EAR_SETTING_DECIBELS, 0, EAR_OFF_DB, 12, "The level of the sound itself", NULL},
    {"ping_pong", EAR_SETTING_WORD, 0, 0, 1, "Echoes go left and right by turns", truths},
};

static const ear_setting_info reverb[] = {
    {"decay", EAR_SETTING_SECONDS, 1.5F, 0.1F, 60, "The time to fall 60 dB", NULL},
    {"predelay", EAR_SETTING_SECONDS, 0.01F, 0, 0.5F, "A wait before it begins", NULL},
    {"size", EAR_SETTING_NUMBER, 0.5F, 0, 1, "From a small room to a cathedral", NULL},
    {"damping", EAR_SETTING_NUMBER, 0.3F, 0, 1, "How much sooner the highs die", NULL},
    {"low_cut", EAR_SETTING_HERTZ, 60, 10, 2000, "What lies below is kept out of it", NULL},
    {"width", EAR_SETTING_NUMBER, 1, 0, 1, "From mono to fully wide", NULL},
    {"wet", EAR_SETTING_DECIBELS, 0, EAR_OFF_DB, 12, "The level of the reverberation", NULL},
    {"dry", EAR_SETTING_DECIBELS, EAR_OFF_DB, EAR_OFF_DB, 12, "The level of the sound itself",
     NULL},
};

#define KIND(word, description)                                                                    \
    { #word, description, word, EAR_COUNT_OF(word) }

static const ear_effect_info kinds[EAR_EFFECT_KIND_COUNT] = {
    [EAR_EFFECT_LOWPASS] = KIND(lowpass, "Cuts the highs by 12 dB an octave"),
    [EAR_EFFECT_HIGHPASS] = KIND(highpass, "Cuts the lows by 12 dB an octave"),
    [EAR_EFFECT_EQ] = KIND(eq, "Boosts or cuts one band"),
    [EAR_EFFECT_COMPRESSOR] = KIND(compressor, "Turns both sides down while either is loud"),
    [EAR_EFFECT_DELAY] = KIND(delay, "Adds echoes"),
    [EAR_EFFECT_REVERB] = KIND(reverb, "Gives the sound of a room"),
};

const ear_effect_info *ear_effect_info_of(uint32_t kind) {
    return kind < EAR_EFFECT_KIND_COUNT ? &kinds[kind] : NULL;
}

bool ear_setting_allows(const ear_setting_info *setting, float value) {
    return value >= setting->least && value <= setting->most &&
           (setting->unit != EAR_SETTING_WORD || value == (float)(int)value);
}
