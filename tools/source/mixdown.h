/* Where a file's channels stand, and how much of each goes to the left and to the right. */
#ifndef EAR_TOOLS_SOURCE_MIXDOWN_H
#define EAR_TOOLS_SOURCE_MIXDOWN_H

#include <stdint.h>

#define MAX_SOURCE_CHANNELS 255U

/* After the first, in the order of the bits of a WAV channel mask. */
typedef enum speaker {
    SPEAKER_UNKNOWN,
    SPEAKER_LEFT,
    SPEAKER_RIGHT,
    SPEAKER_CENTRE,
    SPEAKER_LFE,
    SPEAKER_BACK_LEFT,
    SPEAKER_BACK_RIGHT,
    SPEAKER_LEFT_OF_CENTRE,
    SPEAKER_RIGHT_OF_CENTRE,
    SPEAKER_BACK_CENTRE,
    SPEAKER_SIDE_LEFT,
    SPEAKER_SIDE_RIGHT,
    SPEAKER_TOP_CENTRE,
    SPEAKER_TOP_FRONT_LEFT,
    SPEAKER_TOP_FRONT_CENTRE,
    SPEAKER_TOP_FRONT_RIGHT,
    SPEAKER_TOP_BACK_LEFT,
    SPEAKER_TOP_BACK_CENTRE,
    SPEAKER_TOP_BACK_RIGHT,
    SPEAKER_COUNT
} speaker;

typedef struct channel_layout {
    uint32_t channels;
    uint8_t speakers[MAX_SOURCE_CHANNELS];
} channel_layout;

/* A mask of 0 stands for the usual WAV and FLAC order of that many channels. */
channel_layout layout_of_mask(uint32_t channels, uint32_t mask);

/* Opus has the same order. */
channel_layout layout_of_vorbis(uint32_t channels);

/* For a layout of more than two channels. `side` is 0 for the left and 1 for the right. */
float mixdown_gain(const channel_layout *layout, uint32_t channel, uint32_t side);

#endif
