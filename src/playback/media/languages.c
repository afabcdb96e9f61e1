#include "playback/media/languages.h"

#include "playback/state.h"
#include "playback/tree/runs.h"

/* The game may set a switch for each line that it queues, and that line must stay the same one. */
static bool has_stale_switch(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run) {
    for (; run; run = run->next) {
        bool is_stale = run->node->kind == EAR_NODE_SWITCH && run->has_arrived &&
                        run->node->subject != EAR_LANGUAGE_SWITCH &&
                        run->value != ear_switch_value(playback, play, run->node);
        if (is_stale || has_stale_switch(playback, play, run->children)) {
            return true;
        }
    }
    return false;
}

static bool is_language_switch(const ear_bank *bank, const ear_run *run) {
    return run->node->kind == EAR_NODE_SWITCH && run->node->subject == EAR_LANGUAGE_SWITCH &&
           !ear_node_follows(bank, run->node);
}

static bool can_choose_again(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run) {
    for (; run; run = run->next) {
        bool has_told_cues = run->score && run->score->cursor.has_landed;
        if (has_told_cues ||
            (is_language_switch(playback->bank, run) &&
             has_stale_switch(playback, play, run->children)) ||
            !can_choose_again(playback, play, run->children)) {
            return false;
        }
    }
    return true;
}

static void choose_again(ear_playback *playback, ear_play_state *play, ear_run *run) {
    run->value = ear_switch_value(playback, play, run->node);
    uint32_t link = ear_switch_case(playback->bank, run->node, run->value);
    for (uint32_t i = 0; i < play->kept_count; i++) {
        if (play->kept[i].run_key == (uint32_t)run->seed) {
            play->kept[i].link = link;
        }
    }
    ear_run_drop(playback, play, run->children, EAR_FAREWELL_UNHEARD);
    run->children = NULL;
    run->pick.link = link;
    run->made = 0;
}

/* A switch that has not arrived reads its value anyway. */
static void follow(ear_playback *playback, ear_play_state *play, ear_run *run, bool is_waiting) {
    for (; run; run = run->next) {
        if (run->score && !run->score->cursor.has_landed && (is_waiting || !run->has_arrived)) {
            run->score->timeline = ear_score_timeline_for(playback, run->node);
        }
        if (is_waiting && run->has_arrived && is_language_switch(playback->bank, run) &&
            (run->children || run->made == 0)) {
            choose_again(playback, play, run);
        }
        follow(playback, play, run->children, is_waiting);
    }
}

void ear_languages_follow(ear_playback *playback) {
    EAR_FOR_EACH_IN_SET(index, &playback->all_plays) {
        ear_play_state *play = &playback->plays[index];
        if (play->root && (!play->has_sounded || play->scores.count > 0)) {
            follow(playback, play, play->root,
                   !play->has_sounded && can_choose_again(playback, play, play->root));
            ear_play_defer(playback, play, true);
        }
    }
}
