#include "command/mailbox.h"

enum {
    LEAST_SPARE_NOTICES = 4000,
    ECHOES = 1024,
    CLOCKS = 2048,
    SAVES_AT_ONCE = 2,
    SPARE_SAVE_RECORDS = 256 /* for what a reload adds */
};

static uint32_t most_save_records(const ear_bank_header *header) {
    return header->buses.count + 1 + header->switches.count + header->parameters.count +
           header->snapshots.count + EAR_MAX_SAVED_MUSIC * (EAR_MAX_BOOKMARK_STEPS + 1);
}

void ear_mailbox_init(ear_mailbox *mailbox, ear_arena *arena, const ear_bank *bank,
                      uint32_t commands, uint32_t play_slots, uint32_t object_slots) {
    mailbox->play_slots = play_slots;
    mailbox->object_slots = object_slots;
    ear_ring_init(&mailbox->commands, arena, commands, sizeof(ear_command_record));
    ear_ring_init(&mailbox->notices, arena, play_slots + object_slots + LEAST_SPARE_NOTICES,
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
    return ear_ring_room(&mailbox->notices) > mailbox->play_slots + mailbox->object_slots;
}
