#include "playback/tree/bookmarks.h"

#include "playback/state.h"
#include "playback/tree/containers.h"
#include "playback/tree/runs.h"
#include "playback/tree/sounds.h"

enum {
    KEPT_BOOKMARKS = 512
};

void ear_bookmarks_init(ear_bookmarks *bookmarks, ear_arena *arena) {
    bookmarks->kept = EAR_NEW(arena, ear_bookmark, KEPT_BOOKMARKS);
    bookmarks->links = EAR_NEW(arena, ear_link, KEPT_BOOKMARKS);
    ear_pool_init(&bookmarks->pool, arena, KEPT_BOOKMARKS);
}

static bool counts_children(const ear_bank_node *node) {
    return node->kind == EAR_NODE_SEQUENCE || node->kind == EAR_NODE_LOOP;
}

static bool chooses(const ear_bank_node *node) {
    return node->kind == EAR_NODE_SWITCH || ear_node_picks_one(node);
}

static bool takes_step(const ear_bank_node *node) {
    return counts_children(node) || chooses(node);
}

const ear_run *ear_bookmark_child_at(const ear_run *run, ear_ticks at) {
    const ear_run *found = NULL;
    for (const ear_run *child = run->children; child; child = child->next) {
        bool has_come = child->turn < at + EAR_TICKS_PER_FRAME / 2;
        if (child->role == EAR_ROLE_CASE && (!found || has_come || found->end <= at)) {
            found = child;
        }
    }
    return found;
}

ear_ticks ear_bookmark_offset(const ear_playback *playback, ear_play_state *play,
                              const ear_run *run, ear_ticks at) {
    double frames = 0;
    if (run->sound && run->sound->cursor.clip) {
        ear_cursor cursor = run->sound->cursor;
        double ahead_frames = ear_frames_of_ticks(at - ear_sound_cursor_ticks(run->sound));
        int64_t whole_frames = ear_max(ear_nearest_frame(at) - run->sound->cursor_time, 0);
        ear_cursor_advance(&cursor, whole_frames);
        cursor.position +=
            (int64_t)(ear_clamp(ahead_frames - (double)whole_frames, -1, 1) * (double)cursor.step);
        frames = ear_cursor_song_frames(&cursor, playback->bank->files[cursor.clip->file].rate_hz);
    } else if (run->node->kind == EAR_NODE_ITEM) {
        frames = ear_score_song_at(run->score, at) -
                 ear_frames_of_ticks(ear_extra_of(playback->bank, run->node)->pickup_ticks);
    } else {
        frames = ear_frames_of_ticks(at - run->turn) * ear_run_speed(playback, play, run);
    }
    return (ear_ticks)(ear_clamp(frames, 0, EAR_MAX_TIME_S * EAR_CLOCK_HZ) *
                       (double)EAR_TICKS_PER_FRAME);
}

/* Returns the child that the step leads to. NULL if there is none. */
static const ear_run *add_step(ear_bookmark *bookmark, const ear_run *run, ear_ticks at) {
    const ear_run *child = ear_bookmark_child_at(run, at);
    if (child) {
        bookmark->steps[bookmark->step_count] = counts_children(run->node)
                                                    ? child->ordinal
                                                    : run->pick.link - run->node->children.first;
        /* The loop of `play EVENT loop` is no part of the event. */
        bookmark->step_count += run->node->children.count > 0;
    }
    return child;
}

ear_bookmark ear_bookmark_take(const ear_playback *playback, ear_play_state *play,
                               const ear_run *run, ear_ticks at) {
    ear_bookmark bookmark = {0};
    while (run && takes_step(run->node) && bookmark.step_count < EAR_MAX_BOOKMARK_STEPS) {
        run = add_step(&bookmark, run, at);
    }
    if (!run) {
        return bookmark;
    }
    bookmark.offset_ticks = ear_bookmark_offset(playback, play, run, at);
    run = run->node->kind == EAR_NODE_ITEM ? run->children : NULL;
    while (run && chooses(run->node) && bookmark.step_count < EAR_MAX_BOOKMARK_STEPS) {
        run = add_step(&bookmark, run, at);
    }
    return bookmark;
}

/* Makes the child that a step names. NULL if there is no such child, or no room. */
static ear_run *take_step(ear_playback *playback, ear_play_state *play, ear_run *run,
                          uint32_t step) {
    const ear_bank_node *node = run->node;
    if (!takes_step(node) || (node->kind != EAR_NODE_LOOP && step >= node->children.count)) {
        return NULL;
    }
    if (counts_children(node)) {
        run->made = node->kind == EAR_NODE_LOOP && node->plays != EAR_FOREVER && step >= node->plays
                        ? 0
                        : step;
    } else {
        ear_choices_take_back(ear_run_chooser(playback, play, run), &run->pick);
        run->pick = (ear_pick){.link = node->children.first + step};
        run->value = playback->bank->links[run->pick.link].value;
    }
    if (ear_node_picks_one(node) && !run->is_scout) {
        ear_choices_go_on_from(ear_run_chooser(playback, play, run), step, run->seed);
    }
    uint32_t next = ear_next_child_node(playback, play, run);
    run->children =
        next != EAR_NONE ? ear_run_make_child(playback, play, run, next, EAR_ROLE_CASE) : NULL;
    run->is_done = run->children != NULL;
    return run->children;
}

static void start_file_within(const ear_bank *bank, ear_sound *sound, ear_ticks offset_ticks) {
    const ear_bank_clip *clip = sound->cursor.clip;
    double frames =
        ear_frames_of_ticks(offset_ticks) * bank->files[clip->file].rate_hz / EAR_CLOCK_HZ;
    int64_t frame = clip->start + (int64_t)(frames + 0.5);
    if (frame >= clip->loop_end && sound->cursor.laps == EAR_ENDLESS_LAPS) {
        frame = clip->loop_start + (frame - clip->loop_start) % (clip->loop_end - clip->loop_start);
    }
    sound->from_frame = (uint32_t)ear_min(frame, clip->end);
}

/* They start with the item, so they are left for the plan to time. */
static void choose_within(ear_playback *playback, ear_play_state *play, ear_run *item,
                          const uint32_t *steps, uint32_t count) {
    item->children = ear_run_make_child(playback, play, item,
                                        ear_next_child_node(playback, play, item), EAR_ROLE_CASE);
    ear_run *run = item->children;
    for (uint32_t i = 0; i < count && run && chooses(run->node); i++) {
        run = take_step(playback, play, run, steps[i]);
        ear_run_arrive(playback->bank, play, run ? run->parent : NULL);
    }
}

void ear_bookmark_open(ear_playback *playback, ear_play_state *play, ear_run *run,
                       const ear_bookmark *bookmark, ear_ticks at) {
    const ear_run *above = run->parent;
    ear_ticks offset_ticks = bookmark->offset_ticks;
    for (uint32_t i = 0; i < bookmark->step_count; i++) {
        if (run->node->kind == EAR_NODE_ITEM) {
            choose_within(playback, play, run, &bookmark->steps[i], bookmark->step_count - i);
            break;
        }
        ear_run *child = take_step(playback, play, run, bookmark->steps[i]);
        if (!child) {
            offset_ticks = 0;
            break;
        }
        run = child;
    }
    if (run->sound && run->sound->cursor.clip && offset_ticks > 0) {
        start_file_within(playback->bank, run->sound, offset_ticks);
        offset_ticks = 0;
    }
    ear_ticks turn = at - (ear_ticks)((double)offset_ticks / ear_run_speed(playback, play, run));
    /* A switch that the steps do not go through has yet to be read. */
    if (run->node->kind == EAR_NODE_SWITCH) {
        run = run->parent;
    }
    for (; run != above; run = run->parent) {
        ear_run_place(playback, play, run, turn);
    }
}

static uint32_t find(const ear_playback *playback, const ear_play_state *play, uint32_t link) {
    EAR_FOR_EACH(index, &play->bookmarks, playback->bookmarks.links) {
        if (playback->bookmarks.kept[index].link == link) {
            return index;
        }
    }
    return EAR_NONE;
}

static void forget(ear_bookmarks *bookmarks, ear_play_state *play, uint32_t index) {
    ear_list_remove(&play->bookmarks, bookmarks->links, index);
    ear_pool_return(&bookmarks->pool, index);
}

static bool ever_resumes(const ear_bank *bank, const ear_bank_node *node) {
    ear_span rules = ear_extra_of(bank, node)->transitions;
    for (uint32_t i = 0; i < rules.count; i++) {
        if (bank->transitions[rules.first + i].entry == EAR_ENTRY_RESUME) {
            return true;
        }
    }
    return false;
}

void ear_bookmarks_keep(ear_playback *playback, ear_play_state *play, uint32_t link,
                        const ear_run *run, ear_ticks at) {
    ear_bookmarks *bookmarks = &playback->bookmarks;
    uint32_t index = find(playback, play, link);
    if (index != EAR_NONE) {
        forget(bookmarks, play, index);
    }
    if (!ever_resumes(playback->bank, run->parent->node) || run->end < at + EAR_TICKS_PER_FRAME) {
        return;
    }
    index = ear_pool_take(&bookmarks->pool);
    if (index != EAR_NONE) {
        bookmarks->kept[index] = ear_bookmark_take(playback, play, run, at);
        bookmarks->kept[index].link = link;
        ear_list_append(&play->bookmarks, bookmarks->links, index);
    }
}

const ear_bookmark *ear_bookmarks_find(const ear_playback *playback, const ear_play_state *play,
                                       uint32_t link) {
    uint32_t index = find(playback, play, link);
    return index != EAR_NONE ? &playback->bookmarks.kept[index] : NULL;
}

void ear_bookmarks_forget(ear_playback *playback, ear_play_state *play) {
    EAR_FOR_EACH(index, &play->bookmarks, playback->bookmarks.links) {
        forget(&playback->bookmarks, play, index);
    }
}
