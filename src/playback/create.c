/* Playback's pools, all sized before the first step. */
#include "base/hash.h"
#include "playback/state.h"

enum {
    /* Even a project with few instances may have a large event. */
    SPARE_RUNS = 3500,
    /* On average, when all the `instances` are playing. */
    MOST_RUNS_PER_PLAY = 4,
    SPARE_STREAMS = 64,
    SPARE_MEMORIES = 4096,
};

static void init_plays(ear_playback *playback, ear_arena *arena, uint32_t count) {
    playback->slots = EAR_NEW(arena, ear_play_slot, playback->mailbox->play_slots);
    playback->plays = EAR_RESERVE(arena, ear_play_state, count);
    playback->object_links = EAR_RESERVE(arena, ear_link, count);
    ear_pool_init(&playback->play_pool, arena, count);
    ear_heap_init(&playback->plays_by_frame, arena, count);
    ear_set *sets[] = {&playback->all_plays,   &playback->waiting_plays, &playback->reading_plays,
                       &playback->music_plays, &playback->placed_plays,  &playback->held_plays};
    for (size_t i = 0; i < EAR_COUNT_OF(sets); i++) {
        ear_set_init(sets[i], arena, count);
    }
    ear_worklist_init(&playback->deferred_plays, arena, count);
    ear_worklist_init(&playback->unsent_clocks, arena, count);
}

static void init_trees(ear_playback *playback, ear_arena *arena, uint32_t plays) {
    playback->runs_per_play = (uint32_t)ear_clamp(playback->bank->depth, 1, MOST_RUNS_PER_PLAY);
    uint32_t runs = plays * playback->runs_per_play + SPARE_RUNS;
    playback->runs = EAR_RESERVE(arena, ear_run, runs);
    ear_pool_init(&playback->run_pool, arena, runs);

    uint32_t sounds = (playback->runs_per_play > 1 ? plays * 3 / 2 : plays) + SPARE_RUNS;
    playback->sounds = EAR_RESERVE(arena, ear_sound, sounds);
    playback->sound_links = EAR_RESERVE(arena, ear_link, sounds);
    ear_pool_init(&playback->sound_pool, arena, sounds);
    ear_grants_init(&playback->grants, arena, sounds);

    uint32_t streams = playback->bank->settings->voices * 2 + SPARE_STREAMS;
    playback->streams = EAR_NEW(arena, ear_read_ahead, streams);
    ear_pool_init(&playback->stream_pool, arena, streams);
}

void ear_playback_tell_of_missing_effects(ear_playback *playback) {
    for (uint32_t effect = 0; effect < playback->bank->header->effects.count; effect++) {
        if (ear_mixer_lacks_effect(playback->mixer, effect)) {
            ear_notice_record notice = ear_blank_notice(EAR_NOTICE_ERROR, EAR_REASON_UNREGISTERED);
            notice.amount = playback->bank->effects[effect].name;
            ear_playback_tell(playback, notice);
        }
    }
}

static bool init_parts(ear_playback *playback, ear_arena *arena, ear_exchange *exchange,
                       const ear_config *config) {
    const ear_bank *bank = exchange->bank;
    playback->bank = bank;
    playback->bus_pauses = EAR_NEW(arena, uint32_t, bank->header->buses.count);
    playback->cue_lists = ear_scores_list_cues(arena, bank);
    ear_pins_init(&playback->pins, arena, exchange);
    ear_loads_init(&playback->loads, arena, bank);
    ear_mixing_init(&playback->mixing, arena, bank);
    ear_objects_init_globals(&playback->objects, arena, bank);
    playback->mixer = arena->failed ? NULL : ear_mixer_create(arena, &playback->pins, config);
    return playback->mixer != NULL;
}

ear_playback *ear_playback_make_parts(ear_arena *arena, ear_exchange *exchange,
                                      const ear_config *config) {
    ear_playback *parts = EAR_NEW(arena, ear_playback, 1);
    return parts && init_parts(parts, arena, exchange, config) ? parts : NULL;
}

ear_playback *ear_playback_create(ear_arena *arena, ear_arena *bank_arena, ear_mailbox *mailbox,
                                  ear_exchange *exchange, const ear_config *config) {
    ear_playback *playback = EAR_NEW(arena, ear_playback, 1);
    if (!playback) {
        return NULL;
    }
    uint32_t plays = exchange->bank->settings->instances + EAR_SPARE_PLAYS;
    playback->bank = exchange->bank;
    playback->config = config;
    playback->mailbox = mailbox;
    playback->seed = ear_scramble(config->seed);
    playback->step_end_frame = EAR_STEP_FRAMES;
    playback->loop_node = (ear_bank_node){.kind = EAR_NODE_LOOP,
                                          .flags = EAR_NODE_MAY_NOT_END,
                                          .bus = EAR_NONE,
                                          .plays = EAR_FOREVER};
    ear_inbox_init(&playback->inbox, arena, &mailbox->commands, config->commands);
    init_plays(playback, arena, plays);
    init_trees(playback, arena, plays);
    ear_memo_init(&playback->choices, arena, mailbox->object_slots * 2 + SPARE_MEMORIES);
    ear_memo_init(&playback->last_plays, arena, mailbox->object_slots + SPARE_MEMORIES);
    ear_scores_init(playback, arena);
    ear_bookmarks_init(&playback->bookmarks, arena);
    ear_space_init(&playback->space, arena, plays);
    ear_objects_init(&playback->objects, arena, mailbox->object_slots);
    if (arena->failed || !init_parts(playback, bank_arena, exchange, config)) {
        return NULL;
    }
    ear_objects_set(playback, EAR_GLOBAL, EAR_LANGUAGE_SWITCH, EAR_NONE);
    ear_mixing_update(playback);
    ear_playback_tell_of_missing_effects(playback);
    return playback;
}

void ear_playback_destroy(ear_playback *playback) {
    if (playback) {
        ear_mixer_destroy(playback->mixer);
    }
}
