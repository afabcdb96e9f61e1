#include "playback/tree/runs.h"

#include "base/random.h"
#include "playback/music/cues.h"
#include "playback/state.h"
#include "playback/tree/sounds.h"

float ear_run_draw(const ear_run *run, ear_draw draw, ear_range range) {
    if (range.low == range.high) {
        return range.low;
    }
    return range.low + (range.high - range.low) * (float)ear_random_unit(run->seed, draw);
}

ear_ticks ear_run_draw_time(const ear_run *run, ear_draw draw, ear_time_range range) {
    if (range.low == range.high) {
        return range.low;
    }
    return range.low +
           (ear_ticks)((double)(range.high - range.low) * ear_random_unit(run->seed, draw));
}

ear_shape ear_run_fade_shape(const ear_bank *bank, const ear_run *run, ear_shape asked) {
    for (; run && asked == EAR_SHAPE_DEFAULT; run = run->parent) {
        asked = (ear_shape)ear_extra_of(bank, run->node)->fade_shape;
    }
    return asked;
}

ear_ticks ear_run_leave_at(const ear_run *run) {
    ear_ticks at = EAR_NEVER;
    for (; run; run = run->parent) {
        at = ear_min(at, run->leave_at);
    }
    return at;
}

ear_ticks ear_run_first_start(const ear_run *run) {
    ear_ticks first = run->start;
    for (const ear_run *child = run->children; child; child = child->next) {
        first = child->role == EAR_ROLE_SCOUT ? first : ear_min(first, ear_run_first_start(child));
    }
    return first;
}

ear_ticks ear_run_last_end(const ear_run *run) {
    ear_ticks last = run->end;
    for (const ear_run *child = run->children; child; child = child->next) {
        last = child->role == EAR_ROLE_SCOUT ? last : ear_max(last, ear_run_last_end(child));
    }
    return last;
}

ear_chooser ear_run_chooser(ear_playback *playback, const ear_play_state *play,
                            const ear_run *run) {
    return (ear_chooser){&playback->choices, playback->bank, run->node, play->command.object};
}

uint32_t ear_run_kept_link(const ear_play_state *play, const ear_run *run) {
    for (uint32_t i = 0; i < play->kept_count; i++) {
        const ear_kept_choice *kept = &play->kept[i];
        if (kept->run_key == (uint32_t)run->seed &&
            kept->link - run->node->children.first < run->node->children.count) {
            return kept->link;
        }
    }
    return EAR_NONE;
}

void ear_run_arrive(const ear_bank *bank, ear_play_state *play, ear_run *run) {
    for (; run && !run->has_arrived; run = run->parent) {
        run->has_arrived = true;
        play->upcoming_runs--;
        if (run->pick.link != EAR_NONE && !run->is_scout && !ear_node_follows(bank, run->node) &&
            play->kept_count < EAR_KEPT_CHOICES && ear_run_kept_link(play, run) == EAR_NONE) {
            play->kept[play->kept_count++] = (ear_kept_choice){(uint32_t)run->seed, run->pick.link};
        }
    }
}

void ear_run_place(ear_playback *playback, ear_play_state *play, ear_run *run, ear_ticks turn) {
    run->turn = turn;
    run->start = turn - ear_score_pickup_ticks(playback, play, run);
    run->reached = run->start;
    run->is_timed = true;
    ear_run_arrive(playback->bank, play, run);
}

uint32_t ear_switch_value(const ear_playback *playback, const ear_play_state *play,
                          const ear_bank_node *node) {
    uint32_t value = ear_objects_value(&playback->objects, play->command.object, node->subject);
    return value != EAR_NONE ? value : node->default_value;
}

uint32_t ear_switch_case(const ear_bank *bank, const ear_bank_node *node, uint32_t value) {
    uint32_t link = node->children.first;
    for (uint32_t left = node->children.count; left > 1; left -= left / 2) {
        link += bank->links[link + left / 2].value <= value ? left / 2 : 0;
    }
    if (bank->links[link].value == value) {
        return link;
    }
    uint32_t last = node->children.first + node->children.count - 1;
    return bank->links[last].value == EAR_NONE ? last : EAR_NONE;
}

void ear_run_inherit(const ear_play_state *play, ear_run *run) {
    static const ear_run top = {.bus = EAR_MASTER_BUS};
    const ear_run *parent = run->parent ? run->parent : &top;
    const ear_bank_node *node = run->node;
    run->bus = node->bus != EAR_NONE ? node->bus : parent->bus;
    run->volume_db = parent->volume_db + ear_run_draw(run, EAR_DRAW_VOLUME, node->volume_db);
    run->pitch_st = parent->pitch_st + ear_run_draw(run, EAR_DRAW_PITCH, node->pitch_st);
    run->is_shaped = parent->is_shaped || node->extra != 0;
    run->is_scout = parent->is_scout || run->role == EAR_ROLE_SCOUT;
    if (run->sound) {
        run->sound->gain = ear_gain_of_db(run->volume_db + play->command.volume_db);
    }
    for (ear_run *child = run->children; child; child = child->next) {
        ear_run_inherit(play, child);
    }
}

/* Gives a run the sound and the score that its node needs. */
static bool equip(ear_playback *playback, ear_play_state *play, ear_run *run) {
    const ear_bank_node *node = run->node;
    bool sounds = node->kind == EAR_NODE_FILE || node->kind == EAR_NODE_SOURCE;
    bool is_scored =
        node->kind == EAR_NODE_ITEM || ear_extra_of(playback->bank, node)->timeline != EAR_NONE;
    run->sound = sounds ? ear_sound_make(playback, play, run) : NULL;
    run->score = is_scored ? ear_score_make(playback, play, run) : NULL;
    return (run->sound != NULL) == sounds && (run->score != NULL) == is_scored;
}

static ear_run *make(ear_playback *playback, ear_play_state *play, const ear_bank_node *node,
                     ear_run *parent, ear_role role) {
    uint32_t index = ear_pool_take(&playback->run_pool);
    if (index == EAR_NONE) {
        return NULL;
    }
    ear_run *run = &playback->runs[index];
    *run = (ear_run){
        .node = node,
        .parent = parent,
        .seed = parent ? ear_random(parent->seed, EAR_DRAW_CHILDREN + (uint64_t)parent->made)
                       : ear_random(playback->seed, play->number),
        .end = EAR_NEVER,
        .reached = -EAR_NEVER,
        .enter_at = EAR_NEVER,
        .leave_at = EAR_NEVER,
        .entry = EAR_NONE,
        .exit = EAR_NONE,
        .handover = {.origin = EAR_NEVER, .rule = EAR_NONE},
        .pick.link = EAR_NONE,
        .ordinal = parent ? parent->made : 0,
        .role = (uint8_t)role,
    };
    play->upcoming_runs++;
    if (!equip(playback, play, run)) {
        ear_run_drop(playback, play, run, EAR_FAREWELL_UNHEARD);
        return NULL;
    }
    ear_run_inherit(play, run);
    if (ear_node_picks_one(node)) {
        run->pick.link = ear_run_kept_link(play, run);
    }
    if (ear_node_picks_one(node) && run->pick.link == EAR_NONE) {
        run->pick = ear_choices_pick(ear_run_chooser(playback, play, run),
                                     ear_random(run->seed, EAR_DRAW_CHOICE));
    }
    return run;
}

ear_run *ear_run_make_root(ear_playback *playback, ear_play_state *play) {
    const ear_bank_node *node = &playback->bank->nodes[play->event->root];
    if ((play->command.flags & EAR_FLAG_LOOP) && node->kind != EAR_NODE_FILE) {
        node = &playback->loop_node;
    }
    return make(playback, play, node, NULL, EAR_ROLE_CASE);
}

/* A scout is not counted, so that the case which follows it draws what it drew. */
ear_run *ear_run_make_child(ear_playback *playback, ear_play_state *play, ear_run *parent,
                            uint32_t node, ear_role role) {
    ear_run *run = make(playback, play, &playback->bank->nodes[node], parent, role);
    parent->made += run && role != EAR_ROLE_SCOUT;
    return run;
}

static ear_run *reversed(ear_run *run) {
    ear_run *done = NULL;
    while (run) {
        ear_run *next = run->next;
        run->next = done;
        done = run;
        run = next;
    }
    return done;
}

/* The last goes first, so that choices are taken back in the reverse of their order. */
void ear_run_drop(ear_playback *playback, ear_play_state *play, ear_run *run,
                  ear_farewell farewell) {
    for (run = reversed(run); run; run = run->next) {
        ear_run_drop(playback, play, run->children, farewell);
        if (run->score) {
            ear_cues_close(playback, play, run->score, farewell == EAR_FAREWELL_OVER);
            ear_score_drop(playback, play, run->score);
        }
        if (run->sound) {
            ear_sound_drop(playback, run->sound, farewell == EAR_FAREWELL_CUT);
        }
        if (!run->has_arrived || run->is_scout || farewell == EAR_FAREWELL_UNHEARD) {
            ear_choices_take_back(ear_run_chooser(playback, play, run), &run->pick);
        }
        play->upcoming_runs -= !run->has_arrived;
        ear_pool_return(&playback->run_pool, (uint32_t)(run - playback->runs));
    }
}

void ear_run_remove(const ear_pass *pass, ear_run **link, ear_farewell farewell) {
    ear_run *run = *link;
    *link = run->next;
    run->next = NULL;
    ear_run_drop(pass->playback, pass->play, run, farewell);
}
