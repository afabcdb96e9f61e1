#include "playback/mix/mixing.h"

#include "playback/state.h"

#define LOUDEST_BUS_GAIN 65536.0
/* 1 dB. Voices are not ranked again for less. */
#define LOUDNESS_SLACK 1.12

static bool has_games_effect(const ear_bank *bank, ear_span effects) {
    for (uint32_t i = 0; i < effects.count; i++) {
        if (bank->effects[effects.first + i].kind == EAR_NONE) {
            return true;
        }
    }
    return false;
}

void ear_mixing_init(ear_mixing *mixing, ear_arena *arena, const ear_bank *bank) {
    mixing->buses = EAR_NEW(arena, ear_bus_state, bank->header->buses.count);
    mixing->snapshots = EAR_NEW(arena, ear_fade, bank->header->snapshots.count);
    mixing->change_gains = EAR_NEW(arena, ear_fade, bank->header->bus_changes.count);
    if (arena->failed) {
        return;
    }
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        mixing->buses[bus].slider = 1;
        mixing->buses[bus].is_tapped = has_games_effect(bank, bank->buses[bus].effects);
    }
    for (uint32_t i = 0; i < bank->header->bus_changes.count; i++) {
        mixing->change_gains[i] = ear_level_fade(1);
    }
}

void ear_mixing_set_volume(ear_playback *playback, const ear_command_record *command) {
    playback->mixing.buses[command->bus].slider = command->number;
    playback->mixing.due_frame = playback->frame;
}

void ear_mixing_set_snapshot(ear_playback *playback, const ear_command_record *command) {
    ear_mixing *mixing = &playback->mixing;
    ear_fade *weight = &mixing->snapshots[command->subject];
    bool is_on = command->flags & EAR_FLAG_ON;
    if (is_on == (weight->ramp.to > 0) && command->fade_frames == EAR_NO_FADE) {
        return;
    }
    int64_t frames = ear_max(command->fade_frames, 0);
    ear_shape shape = (ear_shape)command->shape;
    ear_fade_towards(weight, is_on ? 1 : 0, playback->frame, frames,
                     shape == EAR_SHAPE_SMOOTH ? shape : EAR_SHAPE_LINEAR);
    ear_span changes = playback->bank->snapshots[command->subject].changes;
    for (uint32_t i = changes.first; i < changes.first + changes.count; i++) {
        float gain = is_on ? ear_gain_of_db(playback->bank->bus_changes[i].volume_db) : 1;
        ear_fade_towards(&mixing->change_gains[i], gain, playback->frame, frames, shape);
    }
    mixing->due_frame = playback->frame;
}

void ear_mixing_set_mono(ear_playback *playback, const ear_command_record *command) {
    playback->mixing.is_mono = command->flags & EAR_FLAG_ON;
    ear_mixer_set_mono(playback->mixer, playback->frame, playback->mixing.is_mono);
}

static void add_snapshot(ear_playback *playback, ear_span changes, float weight) {
    for (uint32_t i = changes.first; i < changes.first + changes.count; i++) {
        const ear_bank_bus_change *change = &playback->bank->bus_changes[i];
        ear_tone *tone = &playback->mixing.buses[change->bus].tone;
        double gain = ear_fade_at(&playback->mixing.change_gains[i], playback->frame);
        tone->gain = (float)ear_clamp(tone->gain * gain, 0, LOUDEST_BUS_GAIN);
        /* A high-pass sweeps up from 16 Hz, so that none of the fade is spent below hearing. */
        float lowest_octaves = (float)ear_clamp(change->highpass_octaves, 0, 4);
        ear_tone_narrow(
            tone,
            ear_shaped(EAR_OPEN_LOWPASS_OCTAVES, change->lowpass_octaves, weight, EAR_SHAPE_LINEAR),
            ear_shaped(lowest_octaves, change->highpass_octaves, weight, EAR_SHAPE_LINEAR));
    }
}

/* Returns whether any is still changing. */
static bool find_tones(ear_playback *playback) {
    const ear_bank *bank = playback->bank;
    ear_mixing *mixing = &playback->mixing;
    ear_colour colour = {0};
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        const ear_bank_bus *record = &bank->buses[bus];
        float slider = mixing->buses[bus].slider;
        colour.tone = (ear_tone){ear_gain_of_db(record->volume_db) * slider * slider, 0,
                                 record->lowpass_octaves, record->highpass_octaves};
        ear_colour_add_curves(playback, &colour, record->curves, EAR_GLOBAL);
        mixing->buses[bus].tone = colour.tone;
    }
    for (uint32_t snapshot = 0; snapshot < bank->header->snapshots.count; snapshot++) {
        const ear_fade *fade = &mixing->snapshots[snapshot];
        float weight = ear_fade_at(fade, playback->frame);
        colour.is_changing = colour.is_changing || playback->frame < fade->ramp.end_frame;
        if (weight > 0) {
            add_snapshot(playback, bank->snapshots[snapshot].changes, weight);
        }
    }
    mixing->parameters_read = colour.parameters_read;
    return colour.is_changing;
}

/* The buses that it feeds come before it, and so have theirs already. */
static double loudness_of(const ear_playback *playback, uint32_t bus) {
    const ear_bank_bus *record = &playback->bank->buses[bus];
    const ear_bus_state *buses = playback->mixing.buses;
    double onward = record->parent != EAR_NONE ? buses[record->parent].loudness : 1;
    for (uint32_t i = 0; i < record->sends.count; i++) {
        const ear_bank_send *send = &playback->bank->sends[record->sends.first + i];
        double sent = (double)ear_gain_of_db(send->volume_db) * buses[send->bus].loudness;
        onward = sent > onward ? sent : onward;
    }
    double loudness = ear_clamp(onward * buses[bus].tone.gain, 0, LOUDEST_BUS_GAIN);
    return loudness == 0 && buses[bus].is_tapped ? 1 : loudness;
}

/* Returns whether any has changed. */
static bool find_loudness(ear_playback *playback) {
    bool has_changed = false;
    for (uint32_t bus = 0; bus < playback->bank->header->buses.count; bus++) {
        ear_bus_state *state = &playback->mixing.buses[bus];
        float loudness = (float)loudness_of(playback, bus);
        state->has_new_loudness = loudness > state->loudness * LOUDNESS_SLACK ||
                                  loudness * LOUDNESS_SLACK < state->loudness;
        state->loudness = state->has_new_loudness ? loudness : state->loudness;
        has_changed = has_changed || state->has_new_loudness;
    }
    return has_changed;
}

static void rank_plays_again(ear_playback *playback) {
    EAR_FOR_EACH_IN_SET(index, &playback->all_plays) {
        ear_play_state *play = &playback->plays[index];
        EAR_FOR_EACH_SOUND(sound, playback, play) {
            if (playback->mixing.buses[playback->sounds[sound].run->bus].has_new_loudness) {
                ear_play_defer(playback, play, false);
            }
        }
    }
}

bool ear_mixing_update(ear_playback *playback) {
    ear_mixing *mixing = &playback->mixing;
    if (mixing->due_frame > playback->frame) {
        return false;
    }
    mixing->due_frame = find_tones(playback) ? playback->step_end_frame : EAR_NEVER;
    for (uint32_t bus = 0; bus < playback->bank->header->buses.count; bus++) {
        ear_mixer_set_bus(playback->mixer, bus, playback->frame, mixing->buses[bus].tone);
    }
    if (find_loudness(playback)) {
        rank_plays_again(playback);
    }
    return true;
}
