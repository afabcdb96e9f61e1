#include "playback/transitions/sync_points.h"

#include "playback/music/grid.h"
#include "playback/state.h"
#include "playback/tree/sounds.h"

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

/* One time round a loop. */
typedef struct round_span {
    ear_ticks end;
    ear_ticks length;
} round_span;

static round_span span_of(const ear_run *run) {
    return (round_span){run->end, run->end - run->turn};
}

static round_span lap_of(const ear_sound *sound, ear_ticks earliest) {
    const ear_bank_clip *clip = sound->cursor.clip;
    double frames =
        (double)ear_fixed(clip->loop_end - clip->loop_start) / (double)sound->cursor.step;
    return (round_span){lap_end(sound, earliest), ear_ticks_of_frames((int64_t)frames)};
}

static round_span find_round(const ear_run *run, round_span above, ear_sync sync,
                             ear_ticks earliest);

/* Loops of unequal lengths may never end together, so the longest decides. */
static round_span longest_round(const ear_run *layers, ear_sync sync, ear_ticks earliest) {
    round_span longest = {earliest, -1};
    for (const ear_run *child = layers->children; child; child = child->next) {
        round_span round = find_round(child, span_of(child), sync, earliest);
        bool is_to_come = round.end >= earliest - EAR_TICKS_PER_FRAME / 2;
        longest = is_to_come && round.length > longest.length ? round : longest;
    }
    return longest;
}

/* This time round the innermost loop. On the way into a loop it is the item, and where nothing
 * loops it is all. For EAR_SYNC_ITEM it is always the item. `above` is what holds for the runs
 * above. */
static round_span find_round(const ear_run *run, round_span above, ear_sync sync,
                             ear_ticks earliest) {
    const ear_bank_node *node = run->node;
    if (run->sound && run->sound->repeats) {
        return lap_of(run->sound, earliest);
    }
    if (node->kind == EAR_NODE_SCATTER || node->kind == EAR_NODE_SOURCE) {
        return (round_span){earliest, 0};
    }
    if (node->kind == EAR_NODE_LAYERS && (node->flags & EAR_NODE_MAY_NOT_END)) {
        return longest_round(run, sync, earliest);
    }
    if (node->kind == EAR_NODE_LAYERS || (node->flags & EAR_NODE_HAS_LENGTH)) {
        return above;
    }
    const ear_run *child = child_ending_from(run, earliest);
    if (!child) {
        return run->is_waiting ? (round_span){earliest, 0} : above;
    }
    bool child_decides = sync == EAR_SYNC_ITEM || node->kind == EAR_NODE_LOOP ||
                         (node->flags & EAR_NODE_MAY_NOT_END);
    return find_round(child, child_decides ? span_of(child) : above, sync, earliest);
}

ear_ticks ear_find_sync_point(const ear_pass *pass, const ear_run *current, ear_sync sync,
                              ear_ticks earliest) {
    const ear_playback *playback = pass->playback;
    if (current && current->enter_at != EAR_NEVER) {
        earliest = ear_max(earliest, current->enter_at);
    }
    ear_ticks at = earliest;
    if ((sync == EAR_SYNC_END || sync == EAR_SYNC_ITEM) && current) {
        /* By the time that a command comes, a round that ends on its frame has ended. */
        ear_ticks from = ear_max(earliest, ear_ticks_of_frames(pass->time + 1));
        at = find_round(current, span_of(current), sync, from).end;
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

/* The layers themselves, if none is a file. */
static const ear_run *longest_file(const ear_run *layers) {
    const ear_run *longest = layers;
    uint32_t most_frames = 0;
    for (const ear_run *child = layers->children; child; child = child->next) {
        const ear_bank_clip *clip = child->sound ? child->sound->cursor.clip : NULL;
        if (clip && clip->end - clip->start > most_frames) {
            most_frames = clip->end - clip->start;
            longest = child;
        }
    }
    return longest;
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
    run = run->node->kind == EAR_NODE_LAYERS ? longest_file(run) : run;
    double offset_ticks = (double)ear_bookmark_offset(playback, play, run, at);
    return (ear_ticks)(offset_ticks / ear_run_speed(playback, play, run));
}
