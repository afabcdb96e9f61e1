#include "playback/targets.h"

ear_play_slot *ear_targets_slot(ear_playback *playback, ear_instance instance) {
    if (!ear_is_game_handle(playback, instance)) {
        return NULL;
    }
    ear_play_slot *slot = &playback->slots[ear_slot_of(instance.bits)];
    uint32_t generation = ear_generation_of(instance.bits);
    if (generation > slot->generation) {
        *slot = (ear_play_slot){.generation = generation, .play = EAR_NONE};
    }
    return generation == slot->generation ? slot : NULL;
}

/* Whether the bus, or one above it, is `wanted`; or, for EAR_NONE, is paused. */
static bool leads_to(const ear_playback *playback, uint32_t bus, uint32_t wanted) {
    for (; bus != EAR_NONE; bus = playback->bank->buses[bus].parent) {
        if (wanted != EAR_NONE ? bus == wanted : playback->bus_pauses[bus] > 0) {
            return true;
        }
    }
    return false;
}

/* Likewise for any of these runs, or of those below them. */
static bool goes_through(const ear_playback *playback, const ear_run *run, uint32_t wanted) {
    for (; run && !run->is_scout; run = run->next) {
        if (leads_to(playback, run->bus, wanted) || goes_through(playback, run->children, wanted)) {
            return true;
        }
    }
    return false;
}

bool ear_targets_is_on_paused_bus(const ear_playback *playback, const ear_play_state *play) {
    /* An event that only acts, and names no bus, may be the one that resumes the master. */
    bool is_exempt =
        (play->event->flags & EAR_EVENT_ONLY_ACTS) && play->root->bus == EAR_MASTER_BUS;
    return playback->paused_buses > 0 && !is_exempt && goes_through(playback, play->root, EAR_NONE);
}

bool ear_targets_is_bus_paused(const ear_playback *playback, uint32_t bus) {
    return leads_to(playback, bus, EAR_NONE);
}

static bool matches(const ear_playback *playback, const ear_play_state *play,
                    const ear_command_record *command) {
    bool is_named = command->subject != EAR_NONE || command->label != EAR_NO_ID;
    bool has_name = play->command.subject == command->subject ||
                    (command->label != EAR_NO_ID && play->command.label == command->label);
    return play->root && (!is_named || has_name) &&
           (command->object.bits == 0 || play->command.object.bits == command->object.bits) &&
           (command->bus == EAR_NONE || goes_through(playback, play->root, command->bus));
}

/* NULL unless it is playing. */
static ear_play_state *play_of(ear_playback *playback, ear_instance instance) {
    if (ear_is_game_handle(playback, instance)) {
        const ear_play_slot *slot = ear_targets_slot(playback, instance);
        return slot && slot->play != EAR_NONE ? &playback->plays[slot->play] : NULL;
    }
    uint32_t index = ear_slot_of(instance.bits) - playback->mailbox->play_slots;
    bool is_there = index < playback->play_pool.capacity && playback->all_plays.has[index] &&
                    playback->plays[index].command.instance.bits == instance.bits;
    return is_there ? &playback->plays[index] : NULL;
}

void ear_targets_apply(ear_playback *playback, const ear_command_record *command,
                       ear_play_action action) {
    if (command->instance.bits != 0) {
        ear_play_state *play = play_of(playback, command->instance);
        if (play && matches(playback, play, command)) {
            action(playback, play, command);
        }
        return;
    }
    const ear_list *plays = &playback->all_plays.list;
    const ear_link *links = playback->all_plays.links;
    if (command->object.bits != 0) {
        plays = &playback->objects.states[ear_slot_of(command->object.bits)].plays;
        links = playback->object_links;
    }
    EAR_FOR_EACH(index, plays, links) {
        if (matches(playback, &playback->plays[index], command)) {
            action(playback, &playback->plays[index], command);
        }
    }
}
