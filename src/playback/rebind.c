#include "playback/rebind.h"

#include "playback/media/supply.h"
#include "playback/mix/counted_buses.h"
#include "playback/mix/voicing.h"
#include "playback/music/active_cues.h"
#include "playback/music/cues.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

#include <string.h>

static uint32_t counterpart_link(const ear_bank_map *map, const ear_bank_node *old,
                                 const ear_bank_node *node, uint32_t link) {
    if (link == EAR_NONE) {
        return EAR_NONE;
    }
    if (node->kind != EAR_NODE_SWITCH) {
        uint32_t place = link - old->children.first;
        return place < node->children.count ? node->children.first + place : EAR_NONE;
    }
    return ear_switch_case(map->to, node, ear_mapped_value(map, map->from->links[link].value));
}

/* The rule in the same place, or the last. */
static uint32_t counterpart_rule(const ear_bank_map *map, const ear_bank_node *old,
                                 const ear_bank_node *node, uint32_t rule) {
    ear_span rules = ear_extra_of(map->to, node)->transitions;
    if (rule == EAR_NONE || rules.count == 0) {
        return EAR_NONE;
    }
    uint32_t place = rule - ear_extra_of(map->from, old)->transitions.first;
    return rules.first + (place < rules.count ? place : rules.count - 1);
}

/* What a child of `run` is below `node`, which takes the place of run's own. NULL if nothing. */
static const ear_bank_node *counterpart(const ear_bank_map *map, const ear_run *run,
                                        const ear_bank_node *node, const ear_run *child) {
    const ear_bank_node *old = run->node;
    uint32_t found = EAR_NONE;
    if (child->role == EAR_ROLE_BRIDGE) {
        uint32_t rule = counterpart_rule(map, old, node, run->handover.rule);
        found = rule != EAR_NONE ? map->to->transitions[rule].via : EAR_NONE;
    } else {
        uint32_t link = old->children.first;
        if (old->kind == EAR_NODE_SEQUENCE || old->kind == EAR_NODE_LAYERS) {
            link += child->ordinal;
        }
        while (old->kind == EAR_NODE_SCATTER &&
               &map->from->nodes[map->from->links[link].node] != child->node) {
            link++;
        }
        link = counterpart_link(map, old, node, run->pick.link != EAR_NONE ? run->pick.link : link);
        found = link != EAR_NONE ? map->to->links[link].node : EAR_NONE;
    }
    return found != EAR_NONE ? &map->to->nodes[found] : NULL;
}

static bool clips_match(const ear_bank_map *map, const ear_bank_node *old,
                        const ear_bank_node *node) {
    ear_bank_clip clip = map->from->clips[old->subject];
    uint32_t rate_hz = map->from->files[clip.file].rate_hz;
    clip.file = map->files[clip.file];
    return old->plays == node->plays &&
           memcmp(&clip, &map->to->clips[node->subject], sizeof clip) == 0 &&
           map->to->files[clip.file].rate_hz == rate_hz;
}

static bool has_timeline(const ear_bank *bank, const ear_bank_node *node) {
    return ear_extra_of(bank, node)->timeline != EAR_NONE;
}

static bool fits(const ear_bank_map *map, const ear_run *run, const ear_bank_node *node) {
    const ear_bank_node *old = run->node;
    if (!node || node->kind != old->kind || node->kind == EAR_NODE_SOURCE ||
        ear_node_follows(map->to, node) != ear_node_follows(map->from, old) ||
        (node->kind == EAR_NODE_SWITCH && map->switches[old->subject] != node->subject) ||
        (run->pick.link != EAR_NONE &&
         counterpart_link(map, old, node, run->pick.link) == EAR_NONE)) {
        return false;
    }
    if (node->kind == EAR_NODE_FILE) {
        return clips_match(map, old, node) && has_timeline(map->to, node) == (run->score != NULL);
    }
    for (const ear_run *child = run->children; child; child = child->next) {
        if (!fits(map, child, counterpart(map, run, node, child))) {
            return false;
        }
    }
    return true;
}

/* Old cases and scouts are not worth carrying over. */
static void prune(const ear_pass *pass, ear_run *run) {
    for (ear_run **link = &run->children; *link;) {
        if ((*link)->role == EAR_ROLE_LEAVING || (*link)->role == EAR_ROLE_SCOUT) {
            ear_run_remove(pass, link, EAR_FAREWELL_CUT);
        } else {
            prune(pass, *link);
            link = &(*link)->next;
        }
    }
}

static bool tree_fits(const ear_playback *playback, const ear_bank_map *map, const ear_run *root,
                      const ear_bank_node *node) {
    if (root->node != &playback->loop_node) {
        return fits(map, root, node);
    }
    for (const ear_run *round = root->children; round; round = round->next) {
        if (!fits(map, round, node)) {
            return false;
        }
    }
    return true;
}

/* What a run's timeline becomes under `node`. A line stays in the language that it has. */
static uint32_t counterpart_timeline(const ear_bank_map *map, const ear_run *run,
                                     const ear_bank_node *node) {
    uint32_t timeline = ear_extra_of(map->to, node)->timeline;
    ear_span old_languages = map->from->switches[EAR_LANGUAGE_SWITCH].values;
    uint32_t place = run->score->timeline - ear_extra_of(map->from, run->node)->timeline;
    if (!(node->flags & EAR_NODE_BY_LANGUAGE) || place >= old_languages.count) {
        return timeline;
    }
    uint32_t language = ear_mapped_value(map, old_languages.first + place);
    return language != EAR_NONE
               ? timeline + language - map->to->switches[EAR_LANGUAGE_SWITCH].values.first
               : timeline;
}

/* A score's cues end, and it finds its place again, unless they are all as they were. */
static void let_go_of_scores(ear_playback *playback, const ear_bank_map *map, ear_play_state *play,
                             const ear_run *run, const ear_bank_node *node) {
    for (const ear_run *child = run->children; child; child = child->next) {
        bool is_round = run->node == &playback->loop_node;
        let_go_of_scores(playback, map, play, child,
                         is_round ? node : counterpart(map, run, node, child));
    }
    ear_score *score = run->score;
    if (!score) {
        return;
    }
    bool has_recording =
        score->timeline != EAR_NONE && playback->cue_lists[score->timeline].count !=
                                           map->from->timelines[score->timeline].cues.count;
    if (has_recording ||
        !ear_timelines_match(map, score->timeline, counterpart_timeline(map, run, node))) {
        ear_cues_close(playback, play, score, false);
        score->cursor = (ear_score_cursor){0};
    }
}

static void let_go(ear_playback *playback, const ear_bank_map *map, ear_play_state *play) {
    uint32_t event = map->references[play->command.subject];
    ear_pass pass = {.playback = playback, .play = play, .time = ear_play_time(playback, play)};
    ear_voicing_suspend(playback, play);
    if (event == EAR_NONE) {
        play->ending = play->root ? EAR_REASON_STOPPED : play->ending;
        ear_play_end(playback, play, true);
        play->silent_frame = 0;
        ear_play_leave_when_silent(playback, play);
        return;
    }
    if (!play->root) {
        return;
    }
    prune(&pass, play->root);
    const ear_bank_node *top = &map->to->nodes[map->to->events[event].root];
    play->needs_new_tree = !tree_fits(playback, map, play->root, top);
    if (play->needs_new_tree) {
        ear_run_drop(playback, play, play->root, EAR_FAREWELL_CUT);
    } else {
        let_go_of_scores(playback, map, play, play->root, top);
    }
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_supply_release(playback, &playback->sounds[index]);
        playback->sounds[index].is_pinned = false;
    }
    if (!map->keeps_nodes) {
        ear_bookmarks_forget(playback, play);
        play->kept_count = 0;
    }
}

void ear_rebind_let_go(ear_playback *playback, const ear_bank_map *map) {
    EAR_FOR_EACH_IN_SET(index, &playback->all_plays) {
        let_go(playback, map, &playback->plays[index]);
    }
    if (!map->keeps_nodes) {
        ear_memo_clear(&playback->choices);
        ear_memo_clear(&playback->last_plays);
    }
}

static void rebind_score(ear_playback *playback, ear_play_state *play, ear_score *score,
                         uint32_t timeline) {
    uint32_t old = score->timeline;
    score->timeline = timeline;
    if (score->cursor.has_landed && timeline != old) {
        ear_reading reading = ear_reading_of(playback, play, score);
        ear_cues_renumber(&reading, old);
    }
}

static void rebind(ear_playback *playback, const ear_bank_map *map, ear_play_state *play,
                   ear_run *run, const ear_bank_node *node) {
    const ear_bank_node *old = run->node;
    for (ear_run *child = run->children; child; child = child->next) {
        child->entry = counterpart_rule(map, old, node, child->entry);
        rebind(playback, map, play, child, counterpart(map, run, node, child));
    }
    run->handover.rule = counterpart_rule(map, old, node, run->handover.rule);
    run->handover.firm_time = INT64_MIN; /* the old case has been pruned */
    run->pick = map->keeps_nodes && node->kind != EAR_NODE_SWITCH
                    ? run->pick
                    : (ear_pick){.link = counterpart_link(map, old, node, run->pick.link)};
    run->value = node->kind == EAR_NODE_SWITCH ? ear_mapped_value(map, run->value) : 0;
    if (run->score) {
        rebind_score(playback, play, run->score, counterpart_timeline(map, run, node));
    }
    run->node = node;
    if (run->sound) {
        run->sound->cursor.clip = &map->to->clips[node->subject];
    }
}

static void rebind_tree(ear_playback *playback, const ear_bank_map *map, ear_play_state *play) {
    const ear_bank_node *node = &map->to->nodes[play->event->root];
    if (play->root->node != &playback->loop_node) {
        rebind(playback, map, play, play->root, node);
        return;
    }
    for (ear_run *round = play->root->children; round; round = round->next) {
        rebind(playback, map, play, round, node);
    }
}

static void take_up(ear_playback *playback, const ear_bank_map *map, ear_play_state *play) {
    const ear_bank_event *old = play->event;
    ear_command_record *command = &play->command;
    command->subject = map->references[command->subject];
    play->event = &map->to->events[command->subject];
    if (command->near_m == old->near_m && command->far_m == old->far_m) {
        command->near_m = play->event->near_m;
        command->far_m = play->event->far_m;
    }
    play->priority =
        play->event->priority != EAR_NONE ? (uint8_t)play->event->priority : play->priority;
    ear_counted_buses_move(map, play);
    if (play->clock.instance.bits != 0) {
        play->clock.timeline = ear_mapped(map->timelines, play->clock.timeline);
        play->clock.grid = ear_mapped_grid(map, play->clock.grid);
    }
    if (!play->root) {
        return;
    }
    if (!play->needs_new_tree) {
        rebind_tree(playback, map, play);
        ear_run_inherit(play, play->root);
    } else if (!ear_play_plant(playback, play)) {
        ear_play_end(playback, play, true);
    }
    play->doppler_st = play->event->doppler > 0 ? play->doppler_st : 0;
    play->bends_in_space = play->event->doppler > 0;
    play->is_spatial = command->far_m > 0;
    play->parameters_read = 0;
    play->has_sought = true;
    play->ramp_in_frame = play->has_sounded ? playback->frame : play->ramp_in_frame;
    ear_play_rouse(playback, play);
}

void ear_rebind_take_up(ear_playback *playback, const ear_bank_map *map) {
    EAR_FOR_EACH_IN_SET(index, &playback->all_plays) {
        take_up(playback, map, &playback->plays[index]);
    }
}
