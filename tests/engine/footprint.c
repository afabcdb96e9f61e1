/* How much of its memory the engine writes to, and that its small pools cost nothing in sound. */
#include "engine/game.h"

#include <string.h>

enum {
    PAGE_BYTES = 4096,
    UNWRITTEN = 0xA5,
    DEFAULT_VOICES = 256,
    DEFAULT_INSTANCES = 4096,
};

static void *allocate_marked(void *blocks, size_t bytes) {
    void *block = memset(g_malloc(bytes), UNWRITTEN, bytes);
    g_hash_table_insert(blocks, block, GSIZE_TO_POINTER(bytes));
    return block;
}

static void release(void *blocks, void *block) {
    g_hash_table_remove(blocks, block);
    g_free(block);
}

static size_t bytes_in_written_pages(GHashTable *blocks) {
    unsigned char unwritten[PAGE_BYTES];
    memset(unwritten, UNWRITTEN, sizeof unwritten);
    size_t written_bytes = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, blocks);
    for (void *block = NULL, *size = NULL; g_hash_table_iter_next(&each, &block, &size);) {
        for (size_t first = 0; first < GPOINTER_TO_SIZE(size); first += PAGE_BYTES) {
            size_t bytes = MIN(GPOINTER_TO_SIZE(size) - first, PAGE_BYTES);
            written_bytes += memcmp((char *)block + first, unwritten, bytes) != 0 ? bytes : 0;
        }
    }
    return written_bytes;
}

static void build_deep_event(game *g) {
    sound_save(g->box, "a.wav", sound_noise(g->box, 4800, 1));
    game_build(g, "switches: {surface: {values: [dirt], default: dirt}}\n"
                  "events:\n"
                  "  hum:\n"
                  "    switch: surface\n"
                  "    cases: {dirt: {random: [a.wav, a.wav], loop: true}}\n"
                  "    pitch: [-1st, 1st]\n"
                  "    volume: -40dB\n"
                  "    distance: [1m, 50m]\n");
}

static sound play_crowd(game *g, int count) {
    game_start(g);
    for (int i = 0; i < count; i++) {
        ear_object object = ear_create_object(g->engine);
        ear_move(g->engine, object, (ear_vector){(float)(i % 40), 0, 0});
        ear_set_switch(g->engine, object, ear_id_of("surface"), ear_id_of("dirt"));
        ear_play(g->engine, ear_id_of("hum"), object);
    }
    sound heard = game_run(g, 512);
    assert_int_equal(ear_get_stats(g->engine).instances, count);
    assert_int_equal(ear_get_stats(g->engine).real_voices, DEFAULT_VOICES);
    return heard;
}

static void with_every_voice_playing_it_uses_under_8_mb(void **state) {
    game *g = *state;
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    sound_save(g->box, "a.wav", sound_noise(g->box, 4800, 1));
    game_build(g,
               "switches: {surface: {values: [dirt], default: dirt}}\n"
               "events:\n"
               "  hum: {switch: surface, cases: {dirt: {random: [{file: a.wav, loop: true}]}}}\n");
    g->config.allocator = (ear_allocator){blocks, allocate_marked, release};
    play_crowd(g, DEFAULT_VOICES);
    size_t written_bytes = bytes_in_written_pages(blocks);
    game_stop(g);
    assert_in_range(written_bytes, 1000000, 8000000);
}

static void what_was_in_its_memory_before_is_never_heard(void **state) {
    game *g = *state;
    g_autoptr(GHashTable) blocks = g_hash_table_new(NULL, NULL);
    build_deep_event(g);
    sound usual = play_crowd(g, DEFAULT_INSTANCES);
    g->config.allocator = (ear_allocator){blocks, allocate_marked, release};
    sound on_marked_memory = play_crowd(g, DEFAULT_INSTANCES);
    game_stop(g);
    assert_true(sound_rms(usual) > 0.001);
    assert_sound_equal(on_marked_memory, usual);
}

static void more_timed_commands_than_can_wait_still_land_on_their_frames(void **state) {
    game *g = *state;
    sound_save(g->box, "tick.wav", sound_steady(g->box, 1, 0.001F));
    game_build(g, "events: {tick: {file: tick.wav, preload: true}}\n");
    g->config.commands = 512;
    game_start(g);
    ear_command_data command = ear_default_command(EAR_COMMAND_PLAY);
    command.name = ear_id_of("tick");
    for (int i = 0; i < 1250; i++) {
        command.frame = 1 + i / 5;
        assert_int_equal(ear_send(g->engine, &command, NULL), EAR_OK);
    }
    game_run(g, 512);
    int64_t starts = 0;
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (notice->type == EAR_NOTICE_START) {
            assert_int_equal(notice->frame, 1 + starts++ / 5);
        }
    }
    assert_int_equal(starts, 1250);
}

static void a_batch_is_not_held_up_by_a_ring_full_of_later_commands(void **state) {
    game *g = *state;
    sound_save(g->box, "tick.wav", sound_steady(g->box, 1, 0.001F));
    game_build(g, "events: {tick: {file: tick.wav, preload: true}}\n");
    g->config.commands = 16;
    game_start(g);
    ear_command_data later = ear_default_command(EAR_COMMAND_PLAY);
    later.name = ear_id_of("tick");
    later.frame = 48000;
    for (uint32_t i = 0; i < g->config.commands; i++) {
        assert_int_equal(ear_send(g->engine, &later, NULL), EAR_OK);
    }
    ear_update(g->engine);
    ear_instance now = game_play(g, "tick");
    game_run(g, 512);
    assert_int_equal(assert_answer(g, now, EAR_NOTICE_END, EAR_REASON_FINISHED), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(with_every_voice_playing_it_uses_under_8_mb),
        GAME_TEST(what_was_in_its_memory_before_is_never_heard),
        GAME_TEST(more_timed_commands_than_can_wait_still_land_on_their_frames),
        GAME_TEST(a_batch_is_not_held_up_by_a_ring_full_of_later_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
