/* The step: what falls due, in order of frame. */
#include "base/hash.h"
#include "playback/commands.h"
#include "playback/report.h"
#include "playback/state.h"

/* Even a project with few instances may have a large event. */
enum {
    SPARE_RUNS = 2048,
    SPARE_STREAMS = 64
};

static void init_plays(ear_playback *playback, ear_arena *arena) {
    uint32_t count = playback->bank->settings->instances;
    playback->slots = EAR_NEW(arena, ear_play_slot, playback->mailbox->play_slots);
    playback->plays = EAR_NEW(arena, ear_play_state, count);
    playback->all_links = EAR_NEW(arena, ear_link, count);
    playback->waiting_links = EAR_NEW(arena, ear_link, count);
    playback->object_links = EAR_NEW(arena, ear_link, count);
    ear_pool_init(&playback->play_pool, arena, count);
    ear_heap_init(&playback->plays_by_frame, arena, count);

    uint32_t runs = count * 3 + SPARE_RUNS;
    playback->runs = EAR_NEW(arena, ear_run, runs);
    ear_pool_init(&playback->run_pool, arena, runs);

    uint32_t sounds = count * 3 / 2 + SPARE_RUNS;
    playback->sounds = EAR_NEW(arena, ear_sound, sounds);
    playback->sound_links = EAR_NEW(arena, ear_link, sounds);
    ear_pool_init(&playback->sound_pool, arena, sounds);
    ear_grants_init(&playback->grants, arena, sounds);

    uint32_t streams = playback->bank->settings->voices * 2 + SPARE_STREAMS;
    playback->streams = EAR_NEW(arena, ear_read_ahead, streams);
    ear_pool_init(&playback->stream_pool, arena, streams);
}

ear_playback *ear_playback_create(ear_arena *arena, ear_mailbox *mailbox, ear_exchange *exchange,
                                  const ear_config *config) {
    ear_playback *playback = EAR_NEW(arena, ear_playback, 1);
    if (!playback) {
        return NULL;
    }
    const ear_bank *bank = exchange->bank;
    playback->bank = bank;
    playback->mailbox = mailbox;
    playback->seed = ear_scramble(config->seed);
    playback->step_end_frame = EAR_STEP_FRAMES;
    playback->loop_node = (ear_bank_node){.kind = EAR_NODE_LOOP,
                                          .flags = EAR_NODE_MAY_NOT_END,
                                          .bus = EAR_NONE,
                                          .plays = EAR_FOREVER};
    playback->bus_pauses = EAR_NEW(arena, uint32_t, bank->header->buses.count);

    /* Those that wait for a later frame leave room for a ring's worth that do not. */
    uint32_t commands = config->commands + mailbox->commands.capacity;
    playback->commands = EAR_NEW(arena, ear_command_record, commands);
    ear_pool_init(&playback->command_pool, arena, commands);
    ear_heap_init(&playback->commands_by_frame, arena, commands);

    init_plays(playback, arena);
    ear_pins_init(&playback->pins, arena, exchange);
    playback->mixer = ear_mixer_create(arena, &playback->pins, config);
    ear_choices_init(&playback->choices, arena, mailbox->object_slots);
    ear_loads_init(&playback->loads, arena, bank);
    ear_objects_init(playback, arena);
    return arena->failed ? NULL : playback;
}

void ear_playback_destroy(ear_playback *playback) {
    if (playback) {
        ear_mixer_destroy(playback->mixer);
    }
}

ear_meter ear_playback_meter(const ear_playback *playback, uint32_t bus) {
    return ear_mixer_meter(playback->mixer, bus);
}

ear_simd ear_playback_simd(const ear_playback *playback) {
    return ear_mixer_simd(playback->mixer);
}

void ear_playback_tell_last(ear_playback *playback, ear_notice_record notice) {
    notice.frame = playback->frame;
    ear_ring_write(&playback->mailbox->notices, &notice);
}

void ear_playback_tell(ear_playback *playback, ear_notice_record notice) {
    if (ear_mailbox_has_spare_room(playback->mailbox)) {
        ear_playback_tell_last(playback, notice);
    } else {
        ear_gauge_add(playback->mailbox, EAR_GAUGE_DROPPED_NOTICES, 1);
    }
}

static bool receive_commands(ear_playback *playback) {
    ear_ring *ring = &playback->mailbox->commands;
    uint32_t room = playback->command_pool.capacity - ear_pool_used(&playback->command_pool);
    int64_t count = ear_min(ear_ring_ready(ring), room);
    for (int64_t i = 0; i < count; i++) {
        uint32_t index = ear_pool_take(&playback->command_pool);
        ear_command_record *command = &playback->commands[index];
        ear_ring_take(ring, command);
        ear_heap_set(&playback->commands_by_frame, index, ear_max(command->frame, playback->frame));
    }
    return count > 0;
}

bool ear_playback_receive(ear_playback *playback) {
    bool had_news = ear_loads_receive(playback);
    return receive_commands(playback) || had_news;
}

static void apply_next_command(ear_playback *playback) {
    uint32_t index = ear_heap_least(&playback->commands_by_frame);
    ear_heap_remove(&playback->commands_by_frame, index);
    ear_command_apply(playback, &playback->commands[index]);
    ear_gauge_add(playback->mailbox, EAR_GAUGE_LATER_COMMANDS_DONE,
                  (playback->commands[index].flags & EAR_FLAG_FOR_LATER) != 0);
    ear_pool_return(&playback->command_pool, index);
}

/* On one frame, plays go first: so what ends there makes room for what a command starts. */
bool ear_playback_advance(ear_playback *playback) {
    int64_t play_frame = ear_heap_least_key(&playback->plays_by_frame);
    int64_t command_frame = ear_heap_least_key(&playback->commands_by_frame);
    if (playback->is_reporting) {
        ear_report_continue(playback);
    } else if (play_frame <= playback->frame) {
        ear_play_wake(playback, &playback->plays[ear_heap_least(&playback->plays_by_frame)]);
    } else if (ear_grants_rebalance(playback)) {
        return true;
    } else if (command_frame <= playback->frame) {
        apply_next_command(playback);
    } else if (ear_min(play_frame, command_frame) < playback->step_end_frame) {
        playback->frame = ear_min(play_frame, command_frame);
    } else {
        return false;
    }
    return true;
}

void ear_playback_finish_step(ear_playback *playback, const float *planes[2]) {
    ear_mixer_finish_step(playback->mixer, planes);
    playback->frame = playback->step_end_frame;
    playback->step_end_frame += EAR_STEP_FRAMES;
}

void ear_playback_send(ear_playback *playback) {
    ear_exchange *exchange = playback->pins.exchange;
    atomic_store_explicit(&exchange->frame, playback->frame, memory_order_relaxed);
    ear_pins_send(&playback->pins);
    ear_loads_send(playback);
    ear_ring_publish(&exchange->wants);

    ear_mailbox *mailbox = playback->mailbox;
    ear_gauge_set(mailbox, EAR_GAUGE_FRAME, playback->step_end_frame - EAR_STEP_FRAMES);
    ear_gauge_set(mailbox, EAR_GAUGE_INSTANCES, playback->all_plays.count);
    ear_gauge_set(mailbox, EAR_GAUGE_REAL_VOICES, ear_grants_real(&playback->grants));
    ear_gauge_set(mailbox, EAR_GAUGE_VIRTUAL_VOICES, ear_grants_virtual(&playback->grants));
    ear_gauge_set(mailbox, EAR_GAUGE_SOUNDING, ear_mixer_is_sounding(playback->mixer));
    ear_ring_publish(&mailbox->notices);
}
