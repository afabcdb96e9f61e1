#include "engine/busy.h"
#include "engine/ledger.h"
#include "support/pulse.h"

#include <glib/gstdio.h>

/* A bank in the game's own memory. Reads count from 1. */
typedef struct archive {
    const char *bytes;
    size_t length;
    size_t reads;
    size_t failing_read;
} archive;

static bool read_archive(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    archive *pack = user;
    if (++pack->reads == pack->failing_read) {
        memset(into, 0x7F, bytes / 2);
        return false;
    }
    if (offset_bytes > pack->length || bytes > pack->length - offset_bytes) {
        return false;
    }
    memcpy(into, pack->bytes + offset_bytes, bytes);
    return true;
}

static archive *move_bank_to_archive(game *g) {
    archive *pack = sandbox_keep(g->box, g_new0(archive, 1));
    pack->bytes = sandbox_read(g->box, "test.bank", &pack->length);
    assert_int_equal(g_remove(g->config.bank_path), 0);
    g->config.reader = (ear_reader){.user = pack, .read = read_archive};
    return pack;
}

/* A short visit to each kind of media. Whatever goes wrong, each play must get its answer. */
static sound play_a_level(game *g) {
    static const char *const events[] = {"step", "tune", "hum", "wind", "song"};
    g_auto(busy_player) player = busy_player_new(g->engine, 1);
    ear_command(g->engine, "set surface=ice on=crowd");
    ear_load(g->engine, ear_id_of("chord"));
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        busy_play(&player, events[i]);
    }
    sound heard = game_run(g, 4800);
    ear_command(g->engine, "seek song 1.2s");
    ear_command(g->engine, "report");
    game_run(g, 2400);
    busy_stop_all(&player);
    game_run(g, 2400);
    assert_each_answered_once(g, player.plays);
    assert_true(sound_peak(heard) <= 1);
    return heard;
}

static void the_games_hooks_give_the_same_sound_and_get_everything_back(void **state) {
    game *g = *state;
    busy_build(g);
    game_start(g);
    sound from_file = play_a_level(g);
    assert_true(sound_rms(from_file) > 0.1);

    const archive *pack = move_bank_to_archive(g);
    const ledger *accounts = ledger_attach(g->box, &g->config);
    game_start(g);
    assert_sound_equal(play_a_level(g), from_file);
    assert_true(pack->reads > 0);

    size_t bytes_before = accounts->live_bytes;
    ear_load(g->engine, ear_id_of("step"));
    ear_load_value(g->engine, ear_id_of("surface"), ear_id_of("snow"));
    game_run(g, 256);
    assert_true(accounts->live_bytes >= bytes_before + 2 * 24000 * 2 * sizeof(int16_t));
    game_stop(g);
    assert_int_equal(accounts->live_blocks, 0);
}

static void any_allocation_may_fail_while_the_threads_start(void **state) {
    game *g = *state;
    pulse_isolate(g->box);
    busy_build(g);
    g->config.output = EAR_OUTPUT_DEVICE;
    for (size_t refused = 1;; refused++) {
        ledger *accounts = ledger_attach(g->box, &g->config);
        accounts->first_refused = refused;
        accounts->last_refused = refused;
        ear_result result = ear_create(&g->config, &g->engine);
        assert_int_equal(result, g->engine ? EAR_OK : EAR_ERROR_MEMORY);
        game_stop(g);
        assert_int_equal(accounts->live_blocks, 0);
        if (accounts->requests < refused) {
            assert_int_equal(result, EAR_OK);
            return;
        }
    }
}

static bool names_an_unreadable_file(const game *g) {
    for (guint i = 0; i < g->notices->len; i++) {
        const ear_notice *notice = &g_array_index(g->notices, ear_notice, i);
        if (notice->reason == EAR_REASON_UNREADABLE && notice->file) {
            return true;
        }
    }
    return false;
}

static void any_one_read_may_fail_and_is_reported(void **state) {
    game *g = *state;
    busy_build(g);
    archive *pack = move_bank_to_archive(g);
    const ledger *accounts = ledger_attach(g->box, &g->config);
    do {
        pack->reads = 0;
        pack->failing_read++;
        ear_result result = ear_create(&g->config, &g->engine);
        if (result == EAR_OK) {
            assert_true(sound_rms(play_a_level(g)) > 0.1);
            assert_int_equal(names_an_unreadable_file(g), pack->reads >= pack->failing_read);
        } else {
            assert_true(result == EAR_ERROR_READ || result == EAR_ERROR_DAMAGED);
            assert_null(g->engine);
        }
        game_stop(g);
        assert_int_equal(accounts->live_blocks, 0);
    } while (pack->reads >= pack->failing_read);
    assert_true(pack->reads > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(the_games_hooks_give_the_same_sound_and_get_everything_back),
        GAME_TEST(any_allocation_may_fail_while_the_threads_start),
        GAME_TEST(any_one_read_may_fail_and_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
