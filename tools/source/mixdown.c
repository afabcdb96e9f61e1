#include "source/mixdown.h"

#include <glib.h>

#define HALF_POWER 0.70710678F

enum {
    MAX_USUAL_CHANNELS = 8
};

channel_layout layout_of_mask(uint32_t channels, uint32_t mask) {
    static const uint32_t usual_masks[MAX_USUAL_CHANNELS + 1] = {
        [3] = 0x007, [4] = 0x033, [5] = 0x037, [6] = 0x03F, [7] = 0x70F, [8] = 0x63F};
    mask &= (1U << (SPEAKER_COUNT - 1)) - 1;
    if (mask == 0 && channels <= MAX_USUAL_CHANNELS) {
        mask = usual_masks[channels];
    }
    channel_layout layout = {.channels = channels};
    uint32_t channel = 0;
    for (uint8_t place = SPEAKER_LEFT; mask != 0; place++, mask >>= 1) {
        if (mask & 1U) {
            layout.speakers[channel++] = place;
        }
    }
    return layout;
}

channel_layout layout_of_vorbis(uint32_t channels) {
    static const uint8_t orders[MAX_USUAL_CHANNELS + 1][MAX_USUAL_CHANNELS] = {
        [3] = {SPEAKER_LEFT, SPEAKER_CENTRE, SPEAKER_RIGHT},
        [4] = {SPEAKER_LEFT, SPEAKER_RIGHT, SPEAKER_BACK_LEFT, SPEAKER_BACK_RIGHT},
        [5] = {SPEAKER_LEFT, SPEAKER_CENTRE, SPEAKER_RIGHT, SPEAKER_BACK_LEFT, SPEAKER_BACK_RIGHT},
        [6] = {SPEAKER_LEFT, SPEAKER_CENTRE, SPEAKER_RIGHT, SPEAKER_BACK_LEFT, SPEAKER_BACK_RIGHT,
               SPEAKER_LFE},
        [7] = {SPEAKER_LEFT, SPEAKER_CENTRE, SPEAKER_RIGHT, SPEAKER_SIDE_LEFT, SPEAKER_SIDE_RIGHT,
               SPEAKER_BACK_CENTRE, SPEAKER_LFE},
        [8] = {SPEAKER_LEFT, SPEAKER_CENTRE, SPEAKER_RIGHT, SPEAKER_SIDE_LEFT, SPEAKER_SIDE_RIGHT,
               SPEAKER_BACK_LEFT, SPEAKER_BACK_RIGHT, SPEAKER_LFE},
    };
    channel_layout layout = {.channels = channels};
    if (channels <= MAX_USUAL_CHANNELS) {
        memcpy(layout.speakers, orders[channels], sizeof orders[channels]);
    }
    return layout;
}

/* Every speaker keeps its power in front and half of it elsewhere. The LFE is left out. */
float mixdown_gain(const channel_layout *layout, uint32_t channel, uint32_t side) {
    static const float gains[SPEAKER_COUNT][2] = {
        [SPEAKER_LEFT] = {1, 0},
        [SPEAKER_RIGHT] = {0, 1},
        [SPEAKER_CENTRE] = {HALF_POWER, HALF_POWER},
        [SPEAKER_LFE] = {0, 0},
        [SPEAKER_BACK_LEFT] = {HALF_POWER, 0},
        [SPEAKER_BACK_RIGHT] = {0, HALF_POWER},
        [SPEAKER_LEFT_OF_CENTRE] = {0.92387953F, 0.38268343F},
        [SPEAKER_RIGHT_OF_CENTRE] = {0.38268343F, 0.92387953F},
        [SPEAKER_BACK_CENTRE] = {0.5F, 0.5F},
        [SPEAKER_SIDE_LEFT] = {HALF_POWER, 0},
        [SPEAKER_SIDE_RIGHT] = {0, HALF_POWER},
        [SPEAKER_TOP_CENTRE] = {0.5F, 0.5F},
        [SPEAKER_TOP_FRONT_LEFT] = {HALF_POWER, 0},
        [SPEAKER_TOP_FRONT_CENTRE] = {0.5F, 0.5F},
        [SPEAKER_TOP_FRONT_RIGHT] = {0, HALF_POWER},
        [SPEAKER_TOP_BACK_LEFT] = {HALF_POWER, 0},
        [SPEAKER_TOP_BACK_CENTRE] = {0.5F, 0.5F},
        [SPEAKER_TOP_BACK_RIGHT] = {0, HALF_POWER},
    };
    speaker place = layout->speakers[channel];
    if (place == SPEAKER_UNKNOWN) {
        place = channel % 2 == 0 ? SPEAKER_SIDE_LEFT : SPEAKER_SIDE_RIGHT;
    }
    return gains[place][side];
}
