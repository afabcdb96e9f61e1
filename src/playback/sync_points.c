#include "playback/sync_points.h"

#include "playback/grid.h"
#include "playback/sounds.h"
#include "playback/state.h"

static bool side_matches(const ear_bank *bank, uint32_t wanted, uint32_t link, uint32_t value) {
    if (wanted == EAR_OTHER_VALUE) {
        return link != EAR_NONE && bank->links[link].value == EAR_NONE;
    }
    return wanted == EAR_NONE || wanted == value;
}

uint32_t ear_find_transition(const ear_bank *bank, const ear_run *run, uint32_t link,
                             uint32_t value) {
    ear_span rules = ear_extra_of(bank, run->node)->transitions;
    uint32_t rule = rules.first;
    while (rule + 1 < rules.first + rules.count &&
           !(side_matches(bank, bank->transitions[rule].from, run->pick.link, run->value) &&
             side_matches(bank, bank->transitions[rule].to, link, value))) {
        rule++;
    }
    return rule;
}

static ear_ticks lap_end(const ear_sound *sound, ear_ticks earliest) {
    ear_cursor cursor = sound->cursor;
    int64_t frames = ear_max(ear_nearest_frame(earliest) - 1 - sound->cursor_time, 0);
    ear_cursor_advance(&cursor, frames);
    if (cursor.position >= ear_fixed(cursor.clip->loop_end)) {
        return sound->run->end;
    }
    ear_bank_clip one_lap = *cursor.clip;
    one_lap.end = one_lap.loop_end;
    cursor.clip = &one_lap;
    cursor.laps = 0;
    return ear_sound_cursor_ticks(sound) + ear_ticks_of_frames(frames) +
           ear_cursor_ticks_left(&cursor);
}

static const ear_run *child_ending_from(const ear_run *run, ear_ticks earliest) {
    const ear_run *child = run->children;
    while (child && (child->role == EAR_ROLE_LEAVING || child->role == EAR_ROLE_SCOUT ||
                     child->end < earliest - EAR_TICKS_PER_FRAME / 2)) {
        child = child->next;
    }
    return child;
}

/* The end of this time round the innermost loop. On the way into a loop it is the end of the item,
 * and where nothing loops it is the end of all. `round_end` is what holds for the runs above. */
static ear_ticks find_round_end(const ear_run *run, ear_ticks round_end, ear_ticks earliest) {
    const ear_bank_node *node = run->node;
    if (run->sound && run->sound->repeats) {
        return lap_end(run->sound, earliest);
    }
    if (node->kind == EAR_NODE_SCATTER || node->kind == EAR_NODE_SOURCE) {
        return earliest;
    }
    if (node->kind == EAR_NODE_LAYERS && (node->flags & EAR_NODE_MAY_NOT_END)) {
        ear_ticks latest = earliest;
        for (const ear_run *child = run->children; child; child = child->next) {
            latest = ear_max(latest, find_round_end(child, child->end, earliest));
        }
        return latest;
    }
    if (!run->children || node->kind == EAR_NODE_LAYERS || (node->flags & EAR_NODE_HAS_LENGTH)) {
        bool is_waiting = node->kind == EAR_NODE_SWITCH && run->end == EAR_NEVER;
        return is_waiting ? earliest : round_end;
    }
    const ear_run *child = child_ending_from(run, earliest);
    if (!child) {
        return round_end;
    }
    bool child_decides = node->kind == EAR_NODE_LOOP || (node->flags & EAR_NODE_MAY_NOT_END);
    return find_round_end(child, child_decides ? child->end : round_end, earliest);
}

ear_ticks ear_find_sync_point(const ear_pass *pass, const ear_run *current, ear_sync sync,
                              ear_ticks earliest) {
    const ear_playback *playback = pass->playback;
    if (current && current->enter_at != EAR_NEVER) {
        earliest = ear_max(earliest, current->enter_at);
    }
    ear_ticks at = earliest;
    if (sync == EAR_SYNC_END && current) {
        at = find_round_end(current, current->end, earliest);
    } else if (sync == EAR_SYNC_BEAT || sync == EAR_SYNC_BAR) {
        const ear_score *own =
            current ? ear_grid_score_at(playback, pass->play, current, false, earliest) : NULL;
        const ear_score *score =
            own ? own : ear_grid_score_at(playback, pass->play, NULL, false, earliest);
        at = score ? ear_grid_next(playback->bank, score, sync, earliest) : earliest;
        /* A case that ends before the line does not leave a gap. */
        at = own && current->end >= earliest ? ear_min(at, current->end) : at;
    }
    return ear_nearest_frame(at) < ear_nearest_frame(earliest) ? earliest : at;
}

ear_ticks ear_time_into_round(const ear_playback *playback, ear_play_state *play,
                              const ear_run *current, ear_ticks at) {
    const ear_run *run = current;
    while (run->node->kind == EAR_NODE_LOOP || run->node->kind == EAR_NODE_SWITCH ||
           (run->node->children.count == 1 && run->node->kind != EAR_NODE_ITEM)) {
        const ear_run *child = ear_bookmark_child_at(run, at);
        if (!child) {
            break;
        }
        run = child;
    }
    if (run->node->kind == EAR_NODE_LAYERS && run->children && run->children->sound) {
        run = run->children;
    }
    double offset_ticks = (double)ear_bookmark_offset(playback, play, run, at);
    return (ear_ticks)(offset_ticks / ear_run_speed(playback, play, run));
}
