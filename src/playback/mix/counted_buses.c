#include "playback/mix/counted_buses.h"

#include "playback/commands/targets.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

_Static_assert(EAR_MAX_BUSES <= UINT16_MAX, "a play keeps its other buses in 16 bits");

/* The lowest bus with a limit from `bus` upwards that comes before `end`, or EAR_NONE. A bus comes
 * after its parent. */
static uint32_t limited_bus_before(const ear_bank *bank, uint32_t bus, uint32_t end) {
    while (bus != EAR_NONE && (bus >= end || bank->buses[bus].limit.count == 0)) {
        bus = bank->buses[bus].parent;
    }
    return bus;
}

static bool leads_to(const ear_bank *bank, uint32_t bus, uint32_t wanted) {
    while (bus != EAR_NONE && bus > wanted) {
        bus = bank->buses[bus].parent;
    }
    return bus == wanted;
}

bool ear_counts_on_bus(const ear_bank *bank, const ear_play_state *play, uint32_t bus) {
    for (uint32_t i = 0; i < play->other_bus_count; i++) {
        if (leads_to(bank, play->other_buses[i], bus)) {
            return true;
        }
    }
    return leads_to(bank, play->bus, bus);
}

uint32_t ear_next_limited_bus(const ear_bank *bank, const ear_play_state *play, uint32_t last) {
    uint32_t next = limited_bus_before(bank, play->bus, last);
    for (uint32_t i = 0; i < play->other_bus_count; i++) {
        uint32_t other = limited_bus_before(bank, play->other_buses[i], last);
        next = next == EAR_NONE || (other != EAR_NONE && other > next) ? other : next;
    }
    return next;
}

static void add_bus(const ear_bank *bank, ear_play_state *play, uint32_t bus) {
    uint32_t limited = limited_bus_before(bank, bus, EAR_NONE);
    if (limited != EAR_NONE && play->other_bus_count < EAR_MOST_OTHER_BUSES &&
        !ear_counts_on_bus(bank, play, limited)) {
        play->other_buses[play->other_bus_count++] = (uint16_t)limited;
    }
}

/* What the node may play, from its child at `first` on. `bus` is the one that it inherits. */
static void add_node(const ear_bank *bank, ear_play_state *play, const ear_bank_node *node,
                     uint32_t first, uint32_t bus) {
    bus = node->bus != EAR_NONE ? node->bus : bus;
    if (node->kind == EAR_NODE_FILE || node->kind == EAR_NODE_SOURCE) {
        add_bus(bank, play, bus);
    }
    for (uint32_t i = first; i < node->children.count; i++) {
        add_node(bank, play, &bank->nodes[bank->links[node->children.first + i].node], 0, bus);
    }
}

/* How many of a run's children it has either made or ruled out, for good. */
static uint32_t settled_children(const ear_bank *bank, const ear_run *run) {
    const ear_bank_node *node = run->node;
    if (node->kind == EAR_NODE_SEQUENCE || node->kind == EAR_NODE_LAYERS ||
        node->kind == EAR_NODE_ITEM) {
        return run->made;
    }
    bool has_chosen = run->pick.link != EAR_NONE && run->made > 0 && run->has_arrived &&
                      !ear_node_follows(bank, node);
    return has_chosen ? node->children.count : 0;
}

static void add_runs(const ear_bank *bank, ear_play_state *play, const ear_run *run) {
    for (; run; run = run->next) {
        uint32_t settled = settled_children(bank, run);
        add_node(bank, play, run->node, settled, run->bus);
        if (settled > 0) {
            add_runs(bank, play, run->children);
        }
    }
}

static bool has_limited_bus(const ear_bank *bank) {
    for (uint32_t bus = 0; bus < bank->header->buses.count; bus++) {
        if (bank->buses[bus].limit.count > 0) {
            return true;
        }
    }
    return false;
}

void ear_counted_buses_find(const ear_playback *playback, ear_play_state *play) {
    const ear_bank *bank = playback->bank;
    play->other_bus_count = 0;
    if (play->event->flags & EAR_EVENT_ONLY_ACTS) {
        play->bus = EAR_NONE;
        return;
    }
    play->bus = play->sounds.count > 0 ? playback->sounds[play->sounds.first].run->bus
                                       : ear_targets_home_bus(bank, play->event);
    if (play->root->sound || !has_limited_bus(bank)) {
        return;
    }
    if (play->root->node == &playback->loop_node) {
        add_node(bank, play, &bank->nodes[play->event->root], 0, EAR_MASTER_BUS);
    } else {
        add_runs(bank, play, play->root);
    }
}

static uint32_t moved(const ear_bank_map *map, uint32_t bus) {
    return map->buses[bus] != EAR_NONE ? map->buses[bus] : EAR_MASTER_BUS;
}

void ear_counted_buses_move(const ear_bank_map *map, ear_play_state *play) {
    play->bus = play->bus != EAR_NONE ? moved(map, play->bus) : EAR_NONE;
    play->limiting_bus = ear_mapped(map->buses, play->limiting_bus);
    for (uint32_t i = 0; i < play->other_bus_count; i++) {
        play->other_buses[i] = (uint16_t)moved(map, play->other_buses[i]);
    }
}
