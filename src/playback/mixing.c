#include "playback/mixing.h"

#include "playback/state.h"

#define LOUDEST_BUS_GAIN 65536.0

static float own_gain(const ear_mixing *mixing, const ear_bank *bank, uint32_t bus) {
    float slider = mixing->buses[bus].slider;
    return ear_gain_of_db(bank->buses[bus].volume_db) * slider * slider;
}

static void find_loudness(ear_mixing *mixing, const ear_bank *bank) {
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        uint32_t parent = bank->buses[bus].parent;
        double above = parent != EAR_NONE ? mixing->buses[parent].loudness : 1;
        /* The master turns all down alike, and at 0 would leave nothing to rank by. */
        double own = parent != EAR_NONE ? own_gain(mixing, bank, bus) : 1;
        mixing->buses[bus].loudness = (float)ear_clamp(above * own, 0, LOUDEST_BUS_GAIN);
    }
}

void ear_mixing_init(ear_mixing *mixing, ear_arena *arena, const ear_bank *bank) {
    mixing->buses = EAR_NEW(arena, ear_bus_state, bank->header->buses.count);
    mixing->snapshots = EAR_NEW(arena, ear_fade, bank->header->snapshots.count);
    if (arena->failed) {
        return;
    }
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        mixing->buses[bus].slider = 1;
    }
    find_loudness(mixing, bank);
}

void ear_mixing_set_volume(ear_playback *playback, const ear_command_record *command) {
    ear_mixing *mixing = &playback->mixing;
    if (mixing->buses[command->bus].slider == command->number) {
        return;
    }
    mixing->buses[command->bus].slider = command->number;
    mixing->due_frame = playback->frame;
    find_loudness(mixing, playback->bank);
    ear_grants_rank_again(playback);
}

void ear_mixing_set_snapshot(ear_playback *playback, const ear_command_record *command) {
    ear_fade *weight = &playback->mixing.snapshots[command->subject];
    float target = command->flags & EAR_FLAG_ON ? 1.0F : 0.0F;
    if (target != weight->ramp.to || command->fade_frames != EAR_NO_FADE) {
        ear_fade_towards(weight, target, playback->frame, ear_max(command->fade_frames, 0),
                         (ear_shape)command->shape);
        playback->mixing.due_frame = playback->frame;
    }
}

void ear_mixing_set_mono(ear_playback *playback, const ear_command_record *command) {
    playback->mixing.is_mono = command->flags & EAR_FLAG_ON;
    ear_mixer_set_mono(playback->mixer, playback->frame, playback->mixing.is_mono);
}

static void add_snapshot(ear_playback *playback, ear_span changes, float weight) {
    for (uint32_t i = 0; i < changes.count; i++) {
        const ear_bank_bus_change *change = &playback->bank->bus_changes[changes.first + i];
        ear_tone *tone = &playback->mixing.buses[change->bus].tone;
        double gain = ear_shaped(1, ear_gain_of_db(change->volume_db), weight, EAR_SHAPE_LINEAR);
        tone->gain = (float)ear_clamp(tone->gain * gain, 0, LOUDEST_BUS_GAIN);
        /* A high-pass sweeps up from 16 Hz, so that none of the fade is spent below hearing. */
        float lowest_octaves = (float)ear_clamp(change->highpass_octaves, 0, 4);
        ear_tone_narrow(
            tone,
            ear_shaped(EAR_OPEN_LOWPASS_OCTAVES, change->lowpass_octaves, weight, EAR_SHAPE_LINEAR),
            ear_shaped(lowest_octaves, change->highpass_octaves, weight, EAR_SHAPE_LINEAR));
    }
}

void ear_mixing_update(ear_playback *playback) {
    const ear_bank *bank = playback->bank;
    ear_mixing *mixing = &playback->mixing;
    ear_colour colour = {0};
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        const ear_bank_bus *record = &bank->buses[bus];
        colour.tone = (ear_tone){own_gain(mixing, bank, bus), 0, record->lowpass_octaves,
                                 record->highpass_octaves};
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
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        ear_mixer_set_bus(playback->mixer, bus, playback->frame, mixing->buses[bus].tone);
    }
    mixing->parameters_read = colour.parameters_read;
    mixing->due_frame = colour.is_changing ? playback->step_end_frame : EAR_NEVER;
}
