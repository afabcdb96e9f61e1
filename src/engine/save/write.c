#include "engine/save/write.h"

#include "engine/save/bookmark.h"

size_t ear_most_save_bytes(size_t records) {
    return EAR_SAVE_HEADER_BYTES +
           (records + EAR_MAX_CALIBRATED_DEVICES) * EAR_SAVE_MAX_ENTRY_BYTES;
}

static ear_id id_at(const ear_bank *bank, uint32_t name) {
    return ear_id_of(ear_bank_text(bank, name));
}

static void write_set(ear_save_writer *writer, const ear_bank *bank,
                      const ear_command_record *set) {
    if (set->flags & EAR_FLAG_PARAMETER) {
        ear_id name = id_at(bank, bank->parameters[set->subject].name);
        ear_save_write(
            writer, (ear_save_entry){EAR_SAVED_PARAMETER, {name, ear_word_of_number(set->number)}});
    } else if (set->value != EAR_NONE) {
        ear_id name = id_at(bank, bank->switches[set->subject].name);
        ear_id value = ear_id_of(ear_bank_value_name(bank, set->value));
        ear_save_write(writer, set->subject == EAR_LANGUAGE_SWITCH
                                   ? (ear_save_entry){EAR_SAVED_LANGUAGE, {value}}
                                   : (ear_save_entry){EAR_SAVED_SWITCH, {name, value}});
    }
}

static void write_music(ear_save_writer *writer, const ear_bank *bank,
                        const ear_command_record *music, const ear_placed_steps *steps) {
    ear_named_steps names = ear_name_steps(bank, music->subject, steps);
    for (uint32_t i = 0; i < names.count; i++) {
        ear_save_write(writer, names.entries[i]);
    }
    uint64_t flags = (music->flags & EAR_FLAG_PAUSED ? EAR_SAVED_PAUSED : 0) |
                     (names.is_at_item ? EAR_SAVED_AT_ITEM : 0);
    ear_id event = id_at(bank, bank->events[music->subject].name);
    ear_save_write(writer,
                   (ear_save_entry){EAR_SAVED_MUSIC, {event, (uint64_t)music->time_ticks, flags}});
}

/* What is at its default is left out. */
static void write_setting(ear_save_writer *writer, const ear_bank *bank,
                          const ear_command_record *record) {
    bool is_on = (record->flags & EAR_FLAG_ON) != 0;
    if (record->type == EAR_COMMAND_SET) {
        write_set(writer, bank, record);
    } else if (record->type == EAR_COMMAND_VOLUME && record->number != 1) {
        ear_id bus = id_at(bank, bank->buses[record->bus].name);
        ear_save_write(
            writer, (ear_save_entry){EAR_SAVED_VOLUME, {bus, ear_word_of_number(record->number)}});
    } else if (record->type == EAR_COMMAND_SNAPSHOT && is_on) {
        ear_id snapshot = id_at(bank, bank->snapshots[record->subject].name);
        ear_save_write(writer, (ear_save_entry){EAR_SAVED_SNAPSHOT, {snapshot}});
    } else if (record->type == EAR_COMMAND_MONO && is_on) {
        ear_save_write(writer, (ear_save_entry){.type = EAR_SAVED_MONO});
    }
}

static void write_offsets(ear_save_writer *writer, const ear_device_offsets *device) {
    ear_save_entry entry = {EAR_SAVED_OFFSETS, {device->device}};
    for (size_t i = 0; i < EAR_OFFSET_COUNT; i++) {
        entry.words[i + 1] = ear_word_of_number(device->offsets_s[i]);
    }
    ear_save_write(writer, entry);
}

void ear_write_save(ear_save_writer *writer, const ear_bank *bank, ear_save_parts parts,
                    ear_ring *records, size_t count, const ear_calibration *calibration) {
    ear_placed_steps steps = {0};
    for (; count > 0; count--) {
        ear_command_record record;
        ear_ring_take(records, &record);
        if (record.type == EAR_RECORD_STEP && steps.count < EAR_MAX_BOOKMARK_STEPS) {
            steps.places[steps.count++] = record.value;
        } else if (record.type == EAR_COMMAND_MUSIC) {
            write_music(writer, bank, &record, &steps);
            steps.count = 0;
        } else {
            write_setting(writer, bank, &record);
        }
    }
    for (uint32_t i = 0; (parts & EAR_SAVE_OPTIONS) && i < calibration->count; i++) {
        write_offsets(writer, &calibration->devices[i]);
    }
    ear_save_seal(writer, parts);
}
