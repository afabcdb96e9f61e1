#include "command/mailbox.h"

enum {
    LEAST_SPARE_NOTICES = 4000
};

void ear_mailbox_init(ear_mailbox *mailbox, ear_arena *arena, uint32_t commands,
                      uint32_t play_slots, uint32_t object_slots) {
    mailbox->play_slots = play_slots;
    mailbox->object_slots = object_slots;
    ear_ring_init(&mailbox->commands, arena, commands, sizeof(ear_command_record));
    ear_ring_init(&mailbox->notices, arena, play_slots + object_slots + LEAST_SPARE_NOTICES,
                  sizeof(ear_notice_record));
    for (size_t gauge = 0; gauge < EAR_GAUGE_COUNT; gauge++) {
        atomic_init(&mailbox->gauges[gauge], 0);
    }
}

bool ear_mailbox_has_spare_room(const ear_mailbox *mailbox) {
    return ear_ring_room(&mailbox->notices) > mailbox->play_slots + mailbox->object_slots;
}
