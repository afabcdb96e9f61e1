#include "playback/reload.h"

#include "command/translate.h"
#include "playback/rebind.h"
#include "playback/state.h"

#include <string.h>

/* By then the old mixer's ramps are over, and it reads no more media. */
enum {
    CARRY_FRAMES = 2 * EAR_RAMP_FRAMES
};

static void tell_of_lost_files(ear_playback *playback, const ear_reload *reload) {
    for (uint32_t file = 0; file < playback->bank->header->files.count; file++) {
        if (playback->pins.units[file].is_ready && reload->units[file] == EAR_NONE) {
            ear_loads_tell_file(playback, EAR_NOTICE_UNLOAD, EAR_REASON_NONE, file);
        }
    }
}

static void refuse_lost_loads(ear_playback *playback, const ear_bank_map *map) {
    for (uint32_t i = 0; i < ear_reference_count(map->from); i++) {
        uint32_t *owed = &playback->loads.references[i].owed;
        for (; map->references[i] == EAR_NONE && *owed > 0; --*owed) {
            ear_playback_tell(playback, ear_lost_load_notice(i));
            ear_gauge_add(playback->mailbox, EAR_GAUGE_LOADS_PENDING, -1);
        }
    }
}

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        type held = (a);                                                                           \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

static void swap_parts(ear_playback *a, ear_playback *b) {
    SWAP(const ear_bank *, a->bank, b->bank);
    SWAP(ear_mixer *, a->mixer, b->mixer);
    SWAP(ear_pins, a->pins, b->pins);
    SWAP(ear_loads, a->loads, b->loads);
    SWAP(ear_mixing, a->mixing, b->mixing);
    SWAP(ear_cue_list *, a->cue_lists, b->cue_lists);
    SWAP(uint32_t *, a->bus_pauses, b->bus_pauses);
    SWAP(uint32_t *, a->objects.global_values, b->objects.global_values);
    SWAP(ear_global_parameter *, a->objects.global_parameters, b->objects.global_parameters);
    ear_mixer_use_pins(a->mixer, &a->pins);
    ear_mixer_use_pins(b->mixer, &b->pins);
}

/* What the old mixer's ramps still read is pinned in the new bank, whose loader now owns it. */
static void carry_media(ear_playback *playback, const ear_reload *reload) {
    const ear_pins *old = &reload->parts->pins;
    for (uint32_t unit = 0; unit < old->exchange->unit_count; unit++) {
        uint32_t next = reload->units[unit];
        if (next != EAR_NONE && old->units[unit].is_ready) {
            playback->pins.units[next].is_ready = true;
            playback->pins.units[next].is_carried = old->units[unit].count > 0;
        }
        if (next != EAR_NONE && playback->pins.units[next].is_carried) {
            ear_pins_add(&playback->pins, next);
        }
    }
    playback->retired.carry_end_frame = playback->frame + CARRY_FRAMES;
}

static void carry_loads(ear_playback *playback, const ear_reload *reload) {
    const ear_loads *old = &reload->parts->loads;
    for (uint32_t i = 0; i < ear_reference_count(reload->map.from); i++) {
        const ear_reference_counts *counts = &old->references[i];
        uint32_t next = reload->map.references[i];
        if (next != EAR_NONE && (counts->loads > 0 || counts->owed > 0)) {
            playback->loads.references[next] = (ear_reference_counts){
                .loads = counts->loads, .asks = counts->owed, .owed = counts->owed};
            ear_worklist_add(&playback->loads.changed, next);
        }
    }
}

static ear_ramp within_range(const ear_bank *bank, uint32_t parameter, ear_ramp glide) {
    ear_range range = bank->parameters[parameter].range;
    glide.from = (float)ear_clamp(glide.from, range.low, range.high);
    glide.to = (float)ear_clamp(glide.to, range.low, range.high);
    return glide;
}

static void carry_global_values(ear_playback *playback, const ear_reload *reload) {
    const ear_bank_map *map = &reload->map;
    const ear_objects *old = &reload->parts->objects;
    ear_objects_set(playback, EAR_GLOBAL, EAR_LANGUAGE_SWITCH, EAR_NONE);
    for (uint32_t i = 0; i < map->from->header->switches.count; i++) {
        if (map->switches[i] != EAR_NONE) {
            ear_objects_set(playback, EAR_GLOBAL, map->switches[i],
                            ear_mapped_value(map, old->global_values[i]));
        }
    }
    for (uint32_t i = 0; i < map->from->header->parameters.count; i++) {
        uint32_t next = map->parameters[i];
        if (next != EAR_NONE && old->global_parameters[i].is_set) {
            playback->objects.global_parameters[next] = (ear_global_parameter){
                within_range(map->to, next, old->global_parameters[i].glide), true};
        }
    }
    ear_objects_follow_switches(playback, false);
}

/* False if what it sets has gone. */
static bool carry_setting(ear_playback *playback, const ear_bank_map *map, ear_setting *setting,
                          bool is_reference) {
    setting->owner = (setting->is_parameter ? map->parameters : map->switches)[setting->owner];
    if (setting->owner != EAR_NONE && setting->is_parameter) {
        setting->glide = within_range(map->to, setting->owner, setting->glide);
    } else if (setting->owner != EAR_NONE) {
        setting->value = ear_mapped_value(map, setting->value);
        ear_loads_swap_value(playback, EAR_NONE, is_reference ? setting->value : EAR_NONE);
        return setting->value != EAR_NONE;
    }
    return setting->owner != EAR_NONE;
}

static void carry_own_values(ear_playback *playback, const ear_bank_map *map) {
    ear_objects *objects = &playback->objects;
    for (uint32_t slot = 0; slot < playback->mailbox->object_slots; slot++) {
        ear_list *settings = &objects->states[slot].settings;
        EAR_FOR_EACH(index, settings, objects->setting_links) {
            if (!carry_setting(playback, map, &objects->settings[index],
                               !objects->states[slot].is_leaving)) {
                ear_list_remove(settings, objects->setting_links, index);
                ear_pool_return(&objects->setting_pool, index);
            }
        }
    }
}

static void carry_mix(ear_playback *playback, const ear_reload *reload) {
    const ear_bank_map *map = &reload->map;
    const ear_playback *old = reload->parts;
    ear_mixer_take_over(playback->mixer, old->mixer, map->buses);
    playback->paused_buses = 0;
    for (uint32_t bus = 0; bus < map->from->header->buses.count; bus++) {
        ear_command_record volume = ear_blank_command(EAR_COMMAND_VOLUME);
        volume.bus = map->buses[bus];
        volume.number = old->mixing.buses[bus].slider;
        if (volume.bus != EAR_NONE) {
            ear_mixing_set_volume(playback, &volume);
            playback->bus_pauses[volume.bus] = old->bus_pauses[bus];
            playback->paused_buses += old->bus_pauses[bus] > 0;
        }
    }
    for (uint32_t i = 0; i < map->from->header->snapshots.count; i++) {
        ear_command_record snapshot = ear_blank_command(EAR_COMMAND_SNAPSHOT);
        snapshot.subject = map->snapshots[i];
        snapshot.flags = EAR_FLAG_ON;
        if (snapshot.subject != EAR_NONE && old->mixing.snapshots[i].ramp.to > 0) {
            ear_mixing_set_snapshot(playback, &snapshot);
        }
    }
    ear_command_record mono = ear_blank_command(EAR_COMMAND_MONO);
    mono.flags = old->mixing.is_mono ? EAR_FLAG_ON : 0;
    ear_mixing_set_mono(playback, &mono);
    ear_mixing_update(playback);
}

static void retire(ear_retired *retired, ear_playback *parts) {
    uint64_t first = atomic_load_explicit(&retired->first_edition, memory_order_relaxed);
    if (retired->count == EAR_MOST_RETIRED) {
        retired->count--;
        atomic_store_explicit(&retired->first_edition, ++first, memory_order_release);
    }
    retired->parts[(first + retired->count++) % EAR_MOST_RETIRED] = parts;
}

void ear_playback_swap(ear_playback *playback, const ear_reload *reload) {
    ear_playback_note(playback, (ear_input){.kind = EAR_INPUT_BANK, .edition = reload->edition});
    while (ear_deeds_do_next(playback)) {
    }
    ear_rebind_let_go(playback, &reload->map);
    tell_of_lost_files(playback, reload);
    refuse_lost_loads(playback, &reload->map);
    ear_inbox_translate(playback, &reload->map);
    ear_playback_send(playback);

    swap_parts(playback, reload->parts);
    carry_media(playback, reload);
    carry_loads(playback, reload);
    carry_global_values(playback, reload);
    carry_own_values(playback, &reload->map);
    ear_rebind_take_up(playback, &reload->map);
    carry_mix(playback, reload);
    ear_playback_tell_of_missing_effects(playback);
    retire(&playback->retired, reload->parts);
}

uint64_t ear_playback_first_live_edition(const ear_playback *playback) {
    return atomic_load_explicit(&playback->retired.first_edition, memory_order_acquire);
}

static void drop_carried_pins(ear_playback *playback) {
    playback->retired.carry_end_frame = 0;
    for (uint32_t unit = 0; unit < playback->pins.exchange->unit_count; unit++) {
        if (playback->pins.units[unit].is_carried) {
            playback->pins.units[unit].is_carried = false;
            ear_pins_drop(&playback->pins, unit);
        }
    }
}

void ear_reload_finish_step(ear_playback *playback, const float *planes[2]) {
    ear_retired *retired = &playback->retired;
    if (retired->carry_end_frame != 0 && playback->step_end_frame >= retired->carry_end_frame) {
        drop_carried_pins(playback);
    }
    if (retired->count == 0) {
        return;
    }
    uint64_t first = atomic_load_explicit(&retired->first_edition, memory_order_relaxed);
    for (size_t side = 0; side < 2; side++) {
        planes[side] = memcpy(retired->sum[side], planes[side], sizeof retired->sum[side]);
    }
    for (uint32_t i = 0; i < retired->count; i++) {
        const float *tail[2];
        ear_mixer_finish_step(retired->parts[(first + i) % EAR_MOST_RETIRED]->mixer, tail);
        for (size_t frame = 0; frame < EAR_STEP_FRAMES; frame++) {
            retired->sum[0][frame] += tail[0][frame];
            retired->sum[1][frame] += tail[1][frame];
        }
    }
    /* In order, because an earlier bank's ramps may read media that a later one has come to own. */
    for (; retired->count > 0 &&
           !ear_mixer_is_sounding(retired->parts[first % EAR_MOST_RETIRED]->mixer);
         retired->count--) {
        first++;
    }
    atomic_store_explicit(&retired->first_edition, first, memory_order_release);
}
