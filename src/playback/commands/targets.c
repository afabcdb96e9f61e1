#include "playback/commands/targets.h"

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

/* A bus comes after its parent. EAR_NONE stands for no sound. */
static uint32_t shared_bus(const ear_bank *bank, uint32_t a, uint32_t b) {
    if (a == EAR_NONE || b == EAR_NONE) {
        return a == EAR_NONE ? b : a;
    }
    while (a != b) {
        uint32_t *lower = a > b ? &a : &b;
        *lower = bank->buses[*lower].parent;
    }
    return a;
}

static uint32_t bus_of_sounds(const ear_bank *bank, const ear_bank_node *node, uint32_t inherited) {
    uint32_t bus = node->bus != EAR_NONE ? node->bus : inherited;
    if (node->kind == EAR_NODE_FILE || node->kind == EAR_NODE_SOURCE) {
        return bus;
    }
    uint32_t shared = EAR_NONE;
    for (uint32_t i = 0; i < node->children.count && shared != EAR_MASTER_BUS; i++) {
        const ear_bank_node *child = &bank->nodes[bank->links[node->children.first + i].node];
        shared = shared_bus(bank, shared, bus_of_sounds(bank, child, bus));
    }
    return shared;
}

static uint32_t top_bus(const ear_bank *bank, const ear_bank_event *event) {
    uint32_t bus = bank->nodes[event->root].bus;
    return bus != EAR_NONE ? bus : EAR_MASTER_BUS;
}

uint32_t ear_targets_home_bus(const ear_bank *bank, const ear_bank_event *event) {
    uint32_t bus = bus_of_sounds(bank, &bank->nodes[event->root], EAR_MASTER_BUS);
    return bus != EAR_NONE ? bus : top_bus(bank, event);
}

/* Between two sounds a play may have no run that names their bus. */
static bool is_on_bus(const ear_playback *playback, const ear_play_state *play, uint32_t wanted) {
    return goes_through(playback, play->root, wanted) ||
           (play->sounds.count == 0 &&
            leads_to(playback, ear_targets_home_bus(playback->bank, play->event), wanted));
}

bool ear_targets_is_on_paused_bus(const ear_playback *playback, const ear_play_state *play) {
    /* An event that only acts, and names no bus, may be the one that resumes the master. */
    bool is_exempt =
        (play->event->flags & EAR_EVENT_ONLY_ACTS) && play->root->bus == EAR_MASTER_BUS;
    return playback->paused_buses > 0 && !is_exempt && is_on_bus(playback, play, EAR_NONE);
}

bool ear_targets_would_wait(const ear_playback *playback, const ear_bank_event *event) {
    return playback->paused_buses > 0 &&
           (leads_to(playback, top_bus(playback->bank, event), EAR_NONE) ||
            leads_to(playback, ear_targets_home_bus(playback->bank, event), EAR_NONE));
}

static bool matches(const ear_playback *playback, const ear_play_state *play,
                    const ear_command_record *command) {
    bool is_named = command->subject != EAR_NONE || command->label != EAR_NO_ID;
    bool has_name = play->command.subject == command->subject ||
                    (command->label != EAR_NO_ID && play->command.label == command->label);
    bool is_spared =
        playback->deeds.is_for_others && play->command.instance.bits == playback->deeds.spared.bits;
    return play->root && !is_spared && (!is_named || has_name) &&
           (command->object.bits == 0 || play->command.object.bits == command->object.bits) &&
           (command->bus == EAR_NONE || is_on_bus(playback, play, command->bus));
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
