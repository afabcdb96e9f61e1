#include "playback/mix/grants.h"

#include "playback/state.h"

#include <string.h>

enum {
    /* Below its priority, a rank has the top bits of a gain, which rise with its logarithm: 16
     * steps to 6 dB. */
    DROPPED_GAIN_BITS = 19,
    SWAP_MARGIN = 8,
};

void ear_grants_init(ear_grants *grants, ear_arena *arena, uint32_t sound_count) {
    ear_heap_init(&grants->granted, arena, sound_count);
    ear_heap_init(&grants->waiting, arena, sound_count);
}

static int64_t rank_of(const ear_playback *playback, const ear_sound *sound) {
    float loudness = sound->tone.gain * ear_bus_loudness(playback, sound);
    uint32_t bits = 0;
    memcpy(&bits, &loudness, sizeof bits);
    return (int64_t)sound->play->priority << 16 | (bits & INT32_MAX) >> DROPPED_GAIN_BITS;
}

bool ear_grants_is_far_short(const ear_playback *playback, const ear_sound *sound) {
    const ear_heap *granted = &playback->grants.granted;
    return granted->count > 0 &&
           rank_of(playback, sound) + 3 * SWAP_MARGIN <= ear_heap_least_key(granted);
}

void ear_grants_withdraw(ear_playback *playback, ear_sound *sound) {
    ear_grants *grants = &playback->grants;
    ear_heap_remove(&grants->granted, ear_sound_index(playback, sound));
    ear_heap_remove(&grants->waiting, ear_sound_index(playback, sound));
    grants->unheard -= sound->claim == EAR_CLAIM_UNHEARD;
    sound->claim = EAR_CLAIM_NONE;
}

static void set_claim(ear_playback *playback, ear_sound *sound, ear_claim claim) {
    ear_grants *grants = &playback->grants;
    /* Which is weakest matters only once a sound finds no voice free. */
    if (claim == EAR_CLAIM_GRANTED && sound->claim == claim && grants->waiting.count == 0) {
        ear_heap_set_loosely(&grants->granted, ear_sound_index(playback, sound),
                             rank_of(playback, sound));
        return;
    }
    if (sound->claim != claim) {
        ear_grants_withdraw(playback, sound);
        grants->unheard += claim == EAR_CLAIM_UNHEARD;
        sound->claim = (uint8_t)claim;
    }
    if (claim == EAR_CLAIM_GRANTED) {
        ear_heap_set(&grants->granted, ear_sound_index(playback, sound), rank_of(playback, sound));
    } else if (claim == EAR_CLAIM_WAITING) {
        ear_heap_set(&grants->waiting, ear_sound_index(playback, sound), -rank_of(playback, sound));
    }
}

/* Whether a voice is free, or has been freed by taking it from a sound below `rank`. */
static bool make_room(ear_playback *playback, int64_t rank) {
    ear_heap *granted = &playback->grants.granted;
    if (granted->count < playback->bank->settings->voices) {
        return true;
    }
    ear_heap_put_in_order(granted);
    if (ear_heap_least_key(granted) >= rank) {
        return false;
    }
    ear_sound *weakest = &playback->sounds[ear_heap_least(granted)];
    set_claim(playback, weakest, EAR_CLAIM_WAITING);
    ear_play_rouse(playback, weakest->play);
    return true;
}

void ear_grants_claim(ear_playback *playback, ear_sound *sound) {
    ear_claim claim = (ear_claim)sound->claim;
    if (!ear_sound_wants_voice(sound)) {
        claim = EAR_CLAIM_UNHEARD;
    } else if (claim == EAR_CLAIM_NONE || claim == EAR_CLAIM_UNHEARD) {
        claim =
            make_room(playback, rank_of(playback, sound)) ? EAR_CLAIM_GRANTED : EAR_CLAIM_WAITING;
    }
    set_claim(playback, sound, claim);
}

bool ear_grants_rebalance(ear_playback *playback) {
    const ear_heap *waiting = &playback->grants.waiting;
    if (waiting->count == 0) {
        return false;
    }
    /* The margin keeps two sounds of like level from taking turns. */
    ear_sound *strongest = &playback->sounds[ear_heap_least(waiting)];
    if (!make_room(playback, -ear_heap_least_key(waiting) - SWAP_MARGIN)) {
        return false;
    }
    set_claim(playback, strongest, EAR_CLAIM_GRANTED);
    ear_play_rouse(playback, strongest->play);
    return true;
}
