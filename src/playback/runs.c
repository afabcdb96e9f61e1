#include "playback/runs.h"

#include "base/random.h"
#include "playback/sounds.h"
#include "playback/state.h"

ear_ticks ear_run_draw_time(const ear_run *run, ear_draw draw, ear_time_range range) {
    if (range.low == range.high) {
        return range.low;
    }
    return range.low +
           (ear_ticks)((double)(range.high - range.low) * ear_random_unit(run->seed, draw));
}

static float draw_value(const ear_run *run, ear_draw draw, ear_range range) {
    return range.low + (range.high - range.low) * (float)ear_random_unit(run->seed, draw);
}

static bool picks_one(const ear_bank_node *node) {
    return node->kind == EAR_NODE_RANDOM || node->kind == EAR_NODE_SHUFFLE ||
           node->kind == EAR_NODE_CYCLE;
}

static uint32_t kept_link(const ear_play_state *play, const ear_run *run) {
    for (uint32_t i = 0; i < play->kept_count; i++) {
        const ear_kept_choice *kept = &play->kept[i];
        if (kept->run_key == (uint32_t)run->seed &&
            kept->link - run->node->children.first < run->node->children.count) {
            return kept->link;
        }
    }
    return EAR_NONE;
}

void ear_run_arrive(ear_play_state *play, ear_run *run) {
    run->has_arrived = true;
    play->upcoming_runs--;
    if (run->pick.link != EAR_NONE && play->kept_count < EAR_KEPT_CHOICES &&
        kept_link(play, run) == EAR_NONE) {
        play->kept[play->kept_count++] = (ear_kept_choice){(uint32_t)run->seed, run->pick.link};
    }
}

static uint32_t find_case(const ear_bank *bank, ear_span cases, uint32_t value) {
    uint32_t link = cases.first;
    for (uint32_t left = cases.count; left > 1; left -= left / 2) {
        link += bank->links[link + left / 2].value <= value ? left / 2 : 0;
    }
    if (bank->links[link].value == value) {
        return link;
    }
    uint32_t last = cases.first + cases.count - 1;
    return bank->links[last].value == EAR_NONE ? last : EAR_NONE;
}

uint32_t ear_run_read_switch(const ear_playback *playback, const ear_play_state *play,
                             const ear_run *run) {
    uint32_t kept = kept_link(play, run);
    if (kept != EAR_NONE) {
        return kept;
    }
    const ear_bank_node *node = run->node;
    uint32_t value = ear_objects_value(&playback->objects, play->command.object, node->subject);
    return find_case(playback->bank, node->children,
                     value != EAR_NONE ? value : node->default_value);
}

/* `inherited` has the node, the seed, and what comes from above. */
static ear_run *make(ear_playback *playback, ear_play_state *play, ear_run inherited) {
    uint32_t index = ear_pool_take(&playback->run_pool);
    if (index == EAR_NONE) {
        return NULL;
    }
    const ear_bank_node *node = inherited.node;
    ear_run *run = &playback->runs[index];
    *run = inherited;
    run->pick.link = EAR_NONE;
    run->bus = node->bus != EAR_NONE ? node->bus : run->bus;
    run->volume_db += draw_value(run, EAR_DRAW_VOLUME, node->volume_db);
    run->pitch_st += draw_value(run, EAR_DRAW_PITCH, node->pitch_st);
    run->fades_in = run->fades_in || (node->flags & EAR_NODE_HAS_FADE_IN);
    if (node->kind == EAR_NODE_FILE) {
        run->sound = ear_sound_make(playback, play, run);
        if (!run->sound) {
            ear_pool_return(&playback->run_pool, index);
            return NULL;
        }
    } else if (picks_one(node)) {
        run->pick.link = kept_link(play, run);
        if (run->pick.link == EAR_NONE) {
            run->pick =
                ear_choices_pick(&playback->choices, playback->bank, node, play->command.object,
                                 ear_random(run->seed, EAR_DRAW_CHOICE));
        }
    }
    play->upcoming_runs++;
    return run;
}

ear_run *ear_run_make_root(ear_playback *playback, ear_play_state *play) {
    const ear_bank *bank = playback->bank;
    const ear_bank_node *node = &bank->nodes[bank->events[play->command.subject].root];
    if ((play->command.flags & EAR_FLAG_LOOP) && node->kind != EAR_NODE_FILE) {
        node = &playback->loop_node;
    }
    return make(playback, play,
                (ear_run){.node = node,
                          .seed = play->seed,
                          .bus = EAR_MASTER_BUS,
                          .volume_db = play->command.volume_db,
                          .pitch_st = play->command.pitch_st});
}

ear_run *ear_run_make_child(ear_playback *playback, ear_play_state *play, ear_run *parent,
                            uint32_t node) {
    uint64_t purpose = EAR_DRAW_CHILDREN + (uint64_t)parent->made;
    ear_run *run = make(playback, play,
                        (ear_run){.node = &playback->bank->nodes[node],
                                  .parent = parent,
                                  .seed = ear_random(parent->seed, purpose),
                                  .ordinal = parent->made,
                                  .bus = parent->bus,
                                  .volume_db = parent->volume_db,
                                  .pitch_st = parent->pitch_st,
                                  .fades_in = parent->fades_in});
    parent->made += run != NULL;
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
        if (run->sound) {
            ear_sound_drop(playback, run->sound, farewell == EAR_FAREWELL_CUT);
        }
        if (!run->has_arrived || farewell == EAR_FAREWELL_UNHEARD) {
            ear_choices_take_back(&playback->choices, playback->bank, run->node,
                                  play->command.object, &run->pick);
        }
        play->upcoming_runs -= !run->has_arrived;
        ear_pool_return(&playback->run_pool, (uint32_t)(run - playback->runs));
    }
}
