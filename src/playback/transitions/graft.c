#include "playback/transitions/graft.h"

#include "playback/state.h"
#include "playback/tree/runs.h"

#include <string.h>

static bool only_leads_on(const ear_bank_node *node) {
    return node->kind == EAR_NODE_SWITCH ||
           (node->kind == EAR_NODE_SEQUENCE && node->children.count == 1);
}

static uint32_t link_onward(const ear_pass *pass, const ear_bank_node *node) {
    if (node->kind != EAR_NODE_SWITCH) {
        return node->children.first;
    }
    return ear_switch_case(pass->playback->bank, node,
                           ear_switch_value(pass->playback, pass->play, node));
}

/* `bus` follows the way down. */
static const ear_bank_node *descend(const ear_pass *pass, uint32_t link, uint32_t *bus) {
    const ear_bank *bank = pass->playback->bank;
    while (link != EAR_NONE) {
        const ear_bank_node *node = &bank->nodes[bank->links[link].node];
        *bus = node->bus != EAR_NONE ? node->bus : *bus;
        if (!only_leads_on(node)) {
            return node;
        }
        link = link_onward(pass, node);
    }
    return NULL;
}

static const ear_bank_node *only_child(const ear_bank *bank, const ear_bank_node *node) {
    return &bank->nodes[bank->links[node->children.first].node];
}

bool ear_leads_to_silence(const ear_pass *pass, uint32_t link) {
    uint32_t bus = EAR_NONE;
    const ear_bank_node *node = descend(pass, link, &bus);
    if (node && node->kind == EAR_NODE_ITEM) {
        node = only_child(pass->playback->bank, node);
    }
    return !node || node->kind == EAR_NODE_SILENCE;
}

static ear_run **find_playing(ear_run **link) {
    while (link && only_leads_on((*link)->node)) {
        ear_run **current = NULL;
        for (link = &(*link)->children; *link; link = &(*link)->next) {
            current = (*link)->role == EAR_ROLE_CASE ? link : current;
        }
        link = current;
    }
    return link;
}

/* Each node with a tempo has a timeline of its own, even with no file. */
static bool keep_time_alike(const ear_bank *bank, uint32_t a, uint32_t b) {
    if (a == b || a == EAR_NONE || b == EAR_NONE) {
        return a == b;
    }
    ear_tempo_map a_map = ear_tempo_map_of(bank, a);
    ear_tempo_map b_map = ear_tempo_map_of(bank, b);
    return bank->timelines[a].path == bank->timelines[b].path && a_map.count == b_map.count &&
           memcmp(a_map.tempos, b_map.tempos, a_map.count * sizeof *a_map.tempos) == 0;
}

static bool sound_alike(const ear_bank *bank, const ear_bank_node *a, const ear_bank_node *b) {
    const ear_bank_extra *a_extra = ear_extra_of(bank, a);
    const ear_bank_extra *b_extra = ear_extra_of(bank, b);
    if (a->kind != b->kind || a->plays != b->plays || a->length.low != b->length.low ||
        !keep_time_alike(bank, a_extra->timeline, b_extra->timeline) ||
        a_extra->pickup_ticks != b_extra->pickup_ticks) {
        return false;
    }
    if (a->kind == EAR_NODE_FILE) {
        return memcmp(&bank->clips[a->subject], &bank->clips[b->subject], sizeof *bank->clips) == 0;
    }
    return (a->kind == EAR_NODE_LOOP || a->kind == EAR_NODE_ITEM) &&
           sound_alike(bank, only_child(bank, a), only_child(bank, b));
}

static void take_node(const ear_bank *bank, ear_run *run, const ear_bank_node *node) {
    if (run->node == node) {
        return;
    }
    run->node = node;
    for (ear_run *child = run->children; child; child = child->next) {
        take_node(bank, child, only_child(bank, node));
    }
}

/* Makes the runs from `parent` down to just above the destination. Returns the lowest, which is
 * `parent` if there are none; or NULL if there is no room. */
static ear_run *make_way(const ear_pass *pass, ear_run *parent, uint32_t link, ear_run **top) {
    const ear_bank *bank = pass->playback->bank;
    for (ear_run **place = top; only_leads_on(&bank->nodes[bank->links[link].node]);) {
        ear_run *run = ear_run_make_child(pass->playback, pass->play, parent,
                                          bank->links[link].node, EAR_ROLE_CASE);
        if (!run) {
            ear_run_drop(pass->playback, pass->play, *top, EAR_FAREWELL_UNHEARD);
            return NULL;
        }
        link = link_onward(pass, run->node);
        if (run->node->kind == EAR_NODE_SWITCH) {
            run->value = ear_switch_value(pass->playback, pass->play, run->node);
            run->pick.link = link;
            run->is_done = true;
        }
        ear_run_place(pass->playback, pass->play, run, ear_ticks_of_frames(pass->time));
        /* Its fade in is over, because what is under it is not new. */
        run->start = -ear_ticks_of_seconds(EAR_MAX_TIME_S);
        run->reached = run->start;
        run->enter_at = run->turn;
        *place = run;
        place = &run->children;
        parent = run;
    }
    return parent;
}

/* Whether it goes round by itself, or in a loop that holds nothing but the switches above it. */
static bool loops(const ear_run *run) {
    const ear_run *above = run->parent;
    while (above && (only_leads_on(above->node) || above->node->kind == EAR_NODE_ITEM)) {
        above = above->parent;
    }
    return run->node->plays != 1 || (above && above->node->kind == EAR_NODE_LOOP);
}

static bool is_under_way(const ear_pass *pass, ear_ticks start, ear_ticks length) {
    return length > 0 && !ear_pass_has_reached(pass, start + length);
}

/* Whether the move would drop a run that is still fading, or change the sound's own fade. */
static bool is_unsettled(const ear_pass *pass, const ear_run *old, const ear_run *playing,
                         const ear_bank_node *node) {
    const ear_bank *bank = pass->playback->bank;
    ear_ticks own_fade = playing->node->fade_in.high;
    if (own_fade != node->fade_in.high &&
        is_under_way(pass, playing->start, ear_max(own_fade, node->fade_in.high))) {
        return true;
    }
    for (const ear_run *run = playing->parent; run != old->parent; run = run->parent) {
        ear_ticks entry_fade =
            run->entry != EAR_NONE ? bank->transitions[run->entry].fade_in_ticks : 0;
        if (run->children->next || is_under_way(pass, run->fade_in_at, entry_fade) ||
            is_under_way(pass, run->start, run->node->fade_in.high)) {
            return true;
        }
    }
    return false;
}

/* Puts `top` in the place of `*current`, with what is playing under `parent`, its lowest run. */
static void move(const ear_pass *pass, ear_run **current, ear_run **playing_link, ear_run *top,
                 ear_run *parent) {
    ear_run *playing = *playing_link;
    ear_run *next = (*current)->next;
    if (playing != *current) {
        *playing_link = NULL;
        ear_run_remove(pass, current, EAR_FAREWELL_CUT);
    }
    playing->parent = parent;
    playing->next = NULL;
    playing->ordinal = 0;
    if (top) {
        parent->children = playing;
        parent->made = 1;
    }
    *current = top ? top : playing;
    (*current)->next = next;
}

ear_grafting ear_graft(ear_pass *pass, ear_run **current, uint32_t link) {
    const ear_bank *bank = pass->playback->bank;
    ear_run *old = *current;
    ear_run **playing_link = find_playing(current);
    uint32_t bus = old->parent->bus;
    const ear_bank_node *node = descend(pass, link, &bus);
    ear_run *playing = playing_link ? *playing_link : NULL;
    if (!playing || !node || !playing->is_timed || playing->bus != bus ||
        (playing->node != node && !(loops(playing) && sound_alike(bank, playing->node, node)))) {
        return EAR_GRAFT_NONE;
    }
    if (is_unsettled(pass, old, playing, node)) {
        return EAR_GRAFT_LATER;
    }
    ear_run *top = NULL;
    ear_run *parent = make_way(pass, old->parent, link, &top);
    if (!parent) {
        return EAR_GRAFT_LATER;
    }
    move(pass, current, playing_link, top, parent);
    take_node(bank, playing, node);
    ear_run_inherit(pass->play, *current);
    return EAR_GRAFT_DONE;
}
