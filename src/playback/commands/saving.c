#include "playback/commands/saving.h"

#include "playback/state.h"

#include <earshot/save.h>

/* It goes through the state twice: once to count, and once to write. */
typedef struct save_writer {
    ear_ring *ring; /* NULL to count */
    uint32_t count;
} save_writer;

static void put(save_writer *writer, ear_command_record record) {
    writer->count++;
    if (writer->ring) {
        ear_ring_write(writer->ring, &record);
    }
}

static ear_command_record about(unsigned type, uint32_t subject, uint32_t value, uint16_t flags) {
    ear_command_record record = ear_blank_command(type);
    record.subject = subject;
    record.value = value;
    record.flags = flags;
    return record;
}

static void put_switch(save_writer *writer, const ear_playback *playback, uint32_t owner) {
    uint32_t value = playback->objects.global_values[owner];
    if (value != EAR_NONE) {
        put(writer, about(EAR_COMMAND_SET, owner, value, 0));
    }
}

static void put_options(save_writer *writer, const ear_playback *playback) {
    for (uint32_t bus = 0; bus < playback->bank->header->buses.count; bus++) {
        ear_command_record record = ear_blank_command(EAR_COMMAND_VOLUME);
        record.bus = bus;
        record.number = playback->mixing.buses[bus].slider;
        put(writer, record);
    }
    put(writer,
        about(EAR_COMMAND_MONO, EAR_NONE, EAR_NONE, playback->mixing.is_mono ? EAR_FLAG_ON : 0));
    put_switch(writer, playback, EAR_LANGUAGE_SWITCH);
}

static void put_values(save_writer *writer, const ear_playback *playback) {
    const ear_bank_header *header = playback->bank->header;
    for (uint32_t owner = EAR_LANGUAGE_SWITCH + 1; owner < header->switches.count; owner++) {
        put_switch(writer, playback, owner);
    }
    for (uint32_t i = 0; i < header->parameters.count; i++) {
        const ear_global_parameter *parameter = &playback->objects.global_parameters[i];
        ear_command_record record = about(EAR_COMMAND_SET, i, EAR_NONE, EAR_FLAG_PARAMETER);
        record.number = parameter->glide.to;
        if (parameter->is_set) {
            put(writer, record);
        }
    }
    for (uint32_t i = 0; i < header->snapshots.count; i++) {
        if (playback->mixing.snapshots[i].ramp.to > 0) {
            put(writer, about(EAR_COMMAND_SNAPSHOT, i, EAR_NONE, EAR_FLAG_ON));
        }
    }
}

static void put_music(save_writer *writer, ear_playback *playback) {
    int count = 0;
    EAR_FOR_EACH_IN_SET(index, &playback->music_plays) {
        ear_play_state *play = &playback->plays[index];
        if (!play->is_music || ear_play_is_stopping(play) || count++ >= EAR_MAX_SAVED_MUSIC) {
            continue;
        }
        ear_ticks now = ear_ticks_of_frames(ear_play_time(playback, play));
        ear_bookmark bookmark = ear_bookmark_take(playback, play, play->root, now);
        for (uint32_t i = 0; i < bookmark.step_count; i++) {
            put(writer, about(EAR_RECORD_STEP, EAR_NONE, bookmark.steps[i], 0));
        }
        ear_command_record record = about(EAR_COMMAND_MUSIC, play->command.subject, EAR_NONE,
                                          play->pauses > 0 ? EAR_FLAG_PAUSED : 0);
        record.time_ticks = bookmark.offset_ticks;
        put(writer, record);
    }
}

static uint32_t put_parts(ear_playback *playback, ear_ring *ring, uint32_t parts) {
    save_writer writer = {.ring = ring};
    if (parts & EAR_SAVE_OPTIONS) {
        put_options(&writer, playback);
    }
    if (parts & EAR_SAVE_GAME) {
        put_values(&writer, playback);
        put_music(&writer, playback);
    }
    return writer.count;
}

void ear_saving_save(ear_playback *playback, const ear_command_record *command) {
    ear_mailbox *mailbox = playback->mailbox;
    bool fits = put_parts(playback, NULL, command->value) <= ear_ring_room(&mailbox->saves) &&
                ear_mailbox_has_spare_room(mailbox);
    ear_notice_record notice = fits ? ear_blank_notice(EAR_NOTICE_SAVED, EAR_REASON_NONE)
                                    : ear_blank_notice(EAR_NOTICE_ERROR, EAR_REASON_FULL);
    notice.index = command->value;
    notice.label = command->label;
    notice.amount = fits ? put_parts(playback, &mailbox->saves, command->value) : 0;
    ear_playback_tell(playback, notice);
}
