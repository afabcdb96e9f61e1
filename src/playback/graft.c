#include "playback/graft.h"

#include "playback/runs.h"
#include "playback/state.h"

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

const ear_bank_node *ear_destination_of(const ear_pass *pass, uint32_t link) {
    uint32_t bus = EAR_NONE;
    return descend(pass, link, &bus);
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

static bool sound_alike(const ear_bank *bank, const ear_bank_node *a, const ear_bank_node *b) {
    const ear_bank_extra *a_extra = ear_extra_of(bank, a);
    const ear_bank_extra *b_extra = ear_extra_of(bank, b);
    if (a->kind != b->kind || a->plays != b->plays || a->length.low != b->length.low ||
        a_extra->timeline != b_extra->timeline || a_extra->pickup_ticks != b_extra->pickup_ticks) {
        return false;
    }
    if (a->kind == EAR_NODE_FILE) {
        return memcmp(&bank->clips[a->subject], &bank->clips[b->subject], sizeof *bank->clips) == 0;
    }
    return (a->kind == EAR_NODE_LOOP || a->kind == EAR_NODE_ITEM) &&
           sound_alike(bank, &bank->nodes[bank->links[a->children.first].node],
                       &bank->nodes[bank->links[b->children.first].node]);
}

static void take_node(const ear_bank *bank, ear_run *run, const ear_bank_node *node) {
    if (run->node == node) {
        return;
    }
    run->node = node;
    for (ear_run *child = run->children; child; child = child->next) {
        take_node(bank, child, &bank->nodes[bank->links[node->children.first].node]);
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
        *place = run;
        place = &run->children;
        parent = run;
    }
    return parent;
}

bool ear_graft(ear_pass *pass, ear_run **current, uint32_t link) {
    const ear_bank *bank = pass->playback->bank;
    ear_run *old = *current;
    ear_run **playing_link = find_playing(current);
    uint32_t bus = old->parent->bus;
    const ear_bank_node *node = descend(pass, link, &bus);
    ear_run *playing = playing_link ? *playing_link : NULL;
    if (!playing || !node || !playing->is_timed || playing->bus != bus ||
        (playing->node != node && (node->plays == 1 || !sound_alike(bank, playing->node, node)))) {
        return false;
    }
    ear_run *top = NULL;
    ear_run *parent = make_way(pass, old->parent, link, &top);
    if (!parent) {
        return false;
    }
    ear_run was = *old;
    if (playing != old) {
        *playing_link = playing->next;
        ear_run_remove(pass, current, EAR_FAREWELL_CUT);
    }
    playing->parent = parent;
    playing->next = NULL;
    playing->ordinal = 0;
    if (top) {
        parent->children = playing;
        parent->made = 1;
    }
    top = top ? top : playing;
    playing->entry = EAR_NONE;
    top->entry = was.entry;
    top->enter_at = was.enter_at;
    top->next = was.next;
    *current = top;
    take_node(bank, playing, node);
    ear_run_inherit(pass->play, top);
    return true;
}
