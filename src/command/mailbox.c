#include "command/mailbox.h"

enum {
    LEAST_SPARE_NOTICES = 4000,
    MOST_PROMISED_NOTICES = 2000,
    MOST_CUES_AT_ONCE = 100000,
    ECHOES = 1024,
    CLOCKS = 2048,
    SAVES_AT_ONCE = 2,
    SPARE_SAVE_RECORDS = 256 /* for what a reload adds */
};

static uint32_t most_save_records(const ear_bank_header *header) {
    return header->buses.count + 1 + header->switches.count + header->parameters.count +
           header->snapshots.count + EAR_MAX_SAVED_MUSIC * (EAR_MAX_BOOKMARK_STEPS + 1);
}

/* The most cues that are open at one time, plus those that are announced or begin within a step. */
static int64_t most_cues_at_once(const ear_bank *bank, const ear_bank_timeline *timeline) {
    const ear_bank_cue *cues = &bank->cues[timeline->cues.first];
    const uint32_t *ends = &bank->indices[timeline->ends.first];
    ear_ticks near_ticks = timeline->lead_ticks + ear_ticks_of_frames(EAR_STEP_FRAMES);
    int64_t most = 0;
    int64_t lasting = 0;
    for (uint32_t place = 0, first_near = 0, ended = 0; place < timeline->cues.count; place++) {
        ear_ticks now = cues[place].at_ticks;
        lasting += cues[place].length_ticks != 0;
        while (ended < timeline->ends.count &&
               cues[ends[ended]].at_ticks + cues[ends[ended]].length_ticks <= now) {
            ended++;
        }
        while (first_near < place && cues[first_near].at_ticks + near_ticks < now) {
            first_near++;
        }
        most = ear_max(most, lasting - ended + place - first_near + 1);
    }
    return most;
}

/* One seek may end all the cues that are open, and begin as many. */
static uint32_t spare_notices(const ear_bank *bank) {
    int64_t cues = 0;
    for (uint32_t i = 0; i < bank->header->timelines.count; i++) {
        cues = ear_max(cues, most_cues_at_once(bank, &bank->timelines[i]));
    }
    return (uint32_t)ear_max(LEAST_SPARE_NOTICES,
                             MOST_PROMISED_NOTICES + 2 * ear_min(cues, MOST_CUES_AT_ONCE));
}

void ear_mailbox_init(ear_mailbox *mailbox, ear_arena *arena, const ear_bank *bank,
                      uint32_t commands, uint32_t play_slots, uint32_t object_slots) {
    mailbox->play_slots = play_slots;
    mailbox->object_slots = object_slots;
    ear_ring_init(&mailbox->commands, arena, commands, sizeof(ear_command_record));
    ear_ring_init(&mailbox->notices, arena, play_slots + object_slots + spare_notices(bank),
                  sizeof(ear_notice_record));
    ear_ring_init(&mailbox->echoes, arena, ECHOES, sizeof(ear_echo));
    ear_ring_init(&mailbox->clocks, arena, CLOCKS, sizeof(ear_clock_record));
    ear_ring_init(&mailbox->saves, arena,
                  SAVES_AT_ONCE * most_save_records(bank->header) + SPARE_SAVE_RECORDS,
                  sizeof(ear_command_record));
    for (size_t gauge = 0; gauge < EAR_GAUGE_COUNT; gauge++) {
        atomic_init(&mailbox->gauges[gauge], 0);
    }
}

bool ear_mailbox_has_spare_room(const ear_mailbox *mailbox) {
    return ear_ring_room(&mailbox->notices) >
           mailbox->play_slots + mailbox->object_slots + mailbox->promised_notices;
}

bool ear_mailbox_promise_room(ear_mailbox *mailbox) {
    bool has_room =
        mailbox->promised_notices < MOST_PROMISED_NOTICES && ear_mailbox_has_spare_room(mailbox);
    mailbox->promised_notices += has_room;
    return has_room;
}
