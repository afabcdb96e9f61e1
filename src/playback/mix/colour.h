/* How a run or a bus sounds now: its values, its curves and its place. */
#ifndef EAR_PLAYBACK_MIX_COLOUR_H
#define EAR_PLAYBACK_MIX_COLOUR_H

#include "playback/play.h"

typedef struct ear_colour {
    ear_tone tone;
    float pitch_st;
    float distance_m;
    uint64_t parameters_read;
    bool reads_distance;
    bool bends_with_distance;
    bool is_changing; /* by itself, as in a glide */
} ear_colour;

static inline uint64_t ear_parameter_bit(uint32_t parameter) {
    return UINT64_C(1) << (parameter % 64);
}

static inline bool ear_sound_is_in_range(const ear_sound *sound) {
    return sound->play->command.far_m == 0 || sound->distance_m < sound->play->command.far_m;
}

/* Corner frequencies do not add: the narrowest wins. */
void ear_tone_narrow(ear_tone *tone, float lowpass_octaves, float highpass_octaves);

void ear_colour_add_curves(const ear_playback *playback, ear_colour *colour, ear_span curves,
                           ear_object object);

/* All but the run's fixed gain. It notes in the play what it has read. */
ear_colour ear_colour_of(const ear_playback *playback, ear_play_state *play, const ear_run *run);

/* Whether a glide must be followed step by step: it is heard, it may be by the next step, or its
 * pitch decides when something falls due. */
static inline bool ear_sound_needs_fine_steps(const ear_sound *sound) {
    const ear_play_state *play = sound->play;
    return play->unheard == EAR_REASON_NONE || !play->may_not_end || play->scores.count > 0 ||
           (!sound->is_audible && ear_sound_is_in_range(sound));
}

double ear_speed_of_pitch(float pitch_st);

static inline double ear_run_speed(const ear_playback *playback, ear_play_state *play,
                                   const ear_run *run) {
    return ear_speed_of_pitch(ear_colour_of(playback, play, run).pitch_st);
}

#endif
