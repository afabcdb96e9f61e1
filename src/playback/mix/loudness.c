#include "playback/mix/loudness.h"

#include "playback/state.h"

/* A scatter ranks by where its object is, or its rank would change with each throw. */
static const ear_run *run_to_rank_by(const ear_run *run) {
    const ear_run *found = run;
    for (; run; run = run->parent) {
        found = run->node->kind == EAR_NODE_SCATTER ? run : found;
    }
    return found;
}

/* As if its last sound were to play again now. */
static float loudness_in_gap(const ear_playback *playback, ear_play_state *play) {
    if (!play->root || play->bus == EAR_NONE) {
        return 0;
    }
    float volume_db = play->has_sounded ? play->last_volume_db : play->root->volume_db;
    return ear_gain_of_db(volume_db + play->command.volume_db) *
           ear_colour_of(playback, play, play->root).tone.gain *
           playback->mixing.buses[play->bus].loudness;
}

float ear_loudness_of(const ear_playback *playback, ear_play_state *play) {
    if (play->sounds.count == 0) {
        return loudness_in_gap(playback, play);
    }
    /* It has yet to follow what this frame's commands have changed. */
    bool is_behind = playback->deferred_plays.listed[ear_play_index(playback, play)];
    float loudness = 0;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        const ear_run *run = run_to_rank_by(sound->run);
        float gain = is_behind || run != sound->run
                         ? sound->gain * ear_colour_of(playback, play, run).tone.gain
                         : sound->tone.gain;
        float own = gain * ear_bus_loudness(playback, sound);
        loudness = own > loudness ? own : loudness;
    }
    return loudness;
}
