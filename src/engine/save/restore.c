/* From a save's bytes to ordinary commands. They start as those that bring back every default, and
 * the save's entries overwrite them, so that nothing passes through its default on the way. */
#include "engine/save/bookmark.h"
#include "engine/state.h"

#include <math.h>

/* The commands for the options come first, in this order. */
enum {
    LANGUAGE_PLACE,
    MONO_PLACE,
    FIRST_BUS_PLACE
};

typedef struct restorer {
    const ear_bank *bank;
    const ear_allocator *allocator;
    ear_queue commands;
    ear_result result;
    /* Places in `commands`. Those of switches and parameters leave out the built-in first. */
    size_t first_switch;
    size_t first_parameter;
    size_t first_snapshot;
    ear_calibration calibration;
    ear_named_steps steps; /* of the next music */
    uint32_t music_count;
} restorer;

static void add(restorer *state, ear_command_record command) {
    if (ear_queue_reserve(&state->commands, state->allocator)) {
        ear_queue_push(&state->commands, &command);
    } else {
        state->result = EAR_ERROR_MEMORY;
    }
}

static ear_command_record command_on(unsigned type, uint32_t subject, uint16_t flags) {
    ear_command_record command = ear_blank_command(type);
    command.subject = subject;
    command.flags = flags;
    return command;
}

static ear_command_record *command_at(const restorer *state, size_t place) {
    return ear_queue_at(&state->commands, place);
}

static void add_default_options(restorer *state) {
    add(state, command_on(EAR_COMMAND_UNSET, EAR_LANGUAGE_SWITCH, 0));
    add(state, ear_blank_command(EAR_COMMAND_MONO));
    ear_command_record volume = ear_blank_command(EAR_COMMAND_VOLUME);
    volume.number = 1;
    for (volume.bus = 0; volume.bus < state->bank->header->buses.count; volume.bus++) {
        add(state, volume);
    }
}

static size_t add_each(restorer *state, unsigned type, uint32_t first, uint32_t end,
                       uint16_t flags) {
    size_t first_place = state->commands.count;
    for (uint32_t subject = first; subject < end; subject++) {
        add(state, command_on(type, subject, flags));
    }
    return first_place;
}

static void add_default_game(restorer *state) {
    const ear_bank_header *header = state->bank->header;
    state->first_switch = add_each(state, EAR_COMMAND_UNSET, 1, header->switches.count, 0);
    state->first_parameter = add_each(state, EAR_COMMAND_UNSET, 1, header->parameters.count,
                                      EAR_FLAG_PARAMETER | EAR_FLAG_RESTORED);
    state->first_snapshot = add_each(state, EAR_COMMAND_SNAPSHOT, 0, header->snapshots.count, 0);
    add(state, command_on(EAR_COMMAND_STOP, EAR_NONE, EAR_FLAG_RESTORED));
}

static float number_within(restorer *state, uint64_t word, ear_range range) {
    double number = ear_number_of_word(word);
    if (!isfinite(number)) {
        state->result = EAR_ERROR_DAMAGED;
    }
    return (float)ear_clamp(number, range.low, range.high);
}

static void set_value(restorer *state, size_t place, ear_id value) {
    ear_command_record *command = command_at(state, place);
    command->value = ear_bank_find_value(state->bank, command->subject, value);
    command->type = command->value != EAR_NONE ? EAR_COMMAND_SET : EAR_COMMAND_UNSET;
}

static void read_offsets(restorer *state, const ear_save_entry *entry) {
    if (state->calibration.count < EAR_MAX_CALIBRATED_DEVICES) {
        ear_device_offsets *device = &state->calibration.devices[state->calibration.count++];
        device->device = entry->words[0];
        for (size_t i = 0; i < EAR_OFFSET_COUNT; i++) {
            device->offsets_s[i] = ear_number_of_word(entry->words[i + 1]);
        }
    }
}

static void read_option(restorer *state, const ear_save_entry *entry) {
    if (entry->type == EAR_SAVED_VOLUME) {
        uint32_t bus = ear_bank_find(state->bank, EAR_SCOPE_BUS, entry->words[0]);
        if (bus != EAR_NONE) {
            command_at(state, FIRST_BUS_PLACE + bus)->number =
                number_within(state, entry->words[1], (ear_range){0, EAR_MAX_SLIDER});
        }
    } else if (entry->type == EAR_SAVED_MONO) {
        command_at(state, MONO_PLACE)->flags |= EAR_FLAG_ON;
    } else if (entry->type == EAR_SAVED_LANGUAGE) {
        set_value(state, LANGUAGE_PLACE, entry->words[0]);
    } else if (entry->type == EAR_SAVED_OFFSETS) {
        read_offsets(state, entry);
    }
}

static void read_switch(restorer *state, const ear_save_entry *entry) {
    uint32_t index = ear_bank_find(state->bank, EAR_SCOPE_SWITCH, entry->words[0]);
    if (index != EAR_NONE && index != EAR_LANGUAGE_SWITCH) {
        set_value(state, state->first_switch + index - 1, entry->words[1]);
    }
}

static void read_parameter(restorer *state, const ear_save_entry *entry) {
    uint32_t index = ear_bank_find(state->bank, EAR_SCOPE_PARAMETER, entry->words[0]);
    if (index != EAR_NONE && index != EAR_DISTANCE_PARAMETER) {
        ear_command_record *command = command_at(state, state->first_parameter + index - 1);
        command->type = EAR_COMMAND_SET;
        command->number =
            number_within(state, entry->words[1], state->bank->parameters[index].range);
    }
}

static void read_snapshot(restorer *state, const ear_save_entry *entry) {
    uint32_t index = ear_bank_find(state->bank, EAR_SCOPE_SNAPSHOT, entry->words[0]);
    if (index != EAR_NONE) {
        command_at(state, state->first_snapshot + index)->flags |= EAR_FLAG_ON;
    }
}

static void read_step(restorer *state, const ear_save_entry *entry) {
    if (state->steps.count < EAR_MAX_BOOKMARK_STEPS) {
        state->steps.entries[state->steps.count++] = *entry;
    }
}

static void add_music(restorer *state, uint32_t event, const ear_save_entry *entry) {
    ear_placed_steps steps;
    state->steps.is_at_item = (entry->words[2] & EAR_SAVED_AT_ITEM) != 0;
    bool is_found = ear_place_steps(state->bank, event, &state->steps, &steps);
    ear_command_record step = ear_blank_command(EAR_RECORD_STEP);
    for (uint32_t i = 0; i < steps.count; i++) {
        step.value = steps.places[i];
        add(state, step);
    }
    ear_command_record music =
        command_on(EAR_COMMAND_MUSIC, event, EAR_FLAG_RESTORED | EAR_FLAG_LAYER);
    music.flags |= entry->words[2] & EAR_SAVED_PAUSED ? EAR_FLAG_PAUSED : 0;
    ear_ticks most_ticks = ear_ticks_of_seconds(EAR_MAX_TIME_S);
    ear_ticks ticks = ear_max(-most_ticks, ear_min((ear_ticks)entry->words[1], most_ticks));
    music.time_ticks = is_found ? ticks : 0;
    add(state, music);
}

static void read_music(restorer *state, const ear_save_entry *entry) {
    uint32_t event = ear_bank_find(state->bank, EAR_SCOPE_EVENT, entry->words[0]);
    if (event != EAR_NONE && state->music_count++ < EAR_MAX_SAVED_MUSIC) {
        add_music(state, event, entry);
    }
    state->steps.count = 0;
}

static void read_entry(restorer *state, uint32_t parts, const ear_save_entry *entry) {
    static void (*const game_readers[EAR_SAVED_TYPE_END])(restorer *, const ear_save_entry *) = {
        [EAR_SAVED_SWITCH] = read_switch,     [EAR_SAVED_PARAMETER] = read_parameter,
        [EAR_SAVED_SNAPSHOT] = read_snapshot, [EAR_SAVED_CASE] = read_step,
        [EAR_SAVED_CHILD] = read_step,        [EAR_SAVED_ROUND] = read_step,
        [EAR_SAVED_MUSIC] = read_music,
    };
    if (parts & EAR_SAVE_OPTIONS) {
        read_option(state, entry);
    }
    if ((parts & EAR_SAVE_GAME) && game_readers[entry->type]) {
        game_readers[entry->type](state, entry);
    }
}

static ear_result read_save(restorer *state, ear_save_reader *reader) {
    if (reader->parts & EAR_SAVE_OPTIONS) {
        add_default_options(state);
    }
    if (reader->parts & EAR_SAVE_GAME) {
        add_default_game(state);
    }
    for (ear_save_entry entry; state->result == EAR_OK && ear_save_read(reader, &entry);) {
        read_entry(state, reader->parts, &entry);
    }
    bool is_damaged = reader->is_damaged || !ear_calibration_is_valid(&state->calibration);
    return is_damaged ? EAR_ERROR_DAMAGED : state->result;
}

ear_result ear_engine_restore(ear_engine *engine, const ear_command_data *command) {
    if (!command->data && command->data_bytes > 0) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_save_reader reader;
    ear_result result = ear_save_open(&reader, command->data, command->data_bytes);
    if (result != EAR_OK) {
        return result;
    }
    restorer state = {.bank = &engine->bank,
                      .allocator = &engine->config.allocator,
                      .commands.record_bytes = sizeof(ear_command_record)};
    result = read_save(&state, &reader);
    if (result == EAR_OK) {
        result = ear_engine_enqueue_all(engine, &state.commands, command->frame);
    }
    if (result == EAR_OK && (reader.parts & EAR_SAVE_OPTIONS)) {
        engine->calibration = state.calibration;
    }
    ear_queue_free(&state.commands, state.allocator);
    return result;
}
