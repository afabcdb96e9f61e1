/* Each allocation and each read fails in turn, over a tour of all that allocates or reads. */
#include "engine/ledger.h"
#include "faults/player.h"

#include <signal.h>
#include <sys/resource.h>

/* A tour takes thirty times as long with the sanitizers, so they try a sample unless asked. */
#ifdef __SANITIZE_ADDRESS__
#define CALL_STRIDE (g_getenv("EARSHOT_TEST_EVERY_CALL") ? 1 : 7)
#else
#define CALL_STRIDE 1
#endif

typedef enum hook {
    HOOK_ALLOCATE,
    HOOK_READ
} hook;

typedef struct tour {
    game *g;
    editions *banks;
    ledger *accounts;
    hook failing;
} tour;

static void run(player *guide, const char *commands, size_t frames) {
    g_auto(GStrv) lines = g_strsplit(commands, ";", -1);
    for (char **line = lines; *line; line++) {
        ear_command(guide->engine, *line);
    }
    g_autofree float *block = g_new(float, 2 * frames);
    books_update(guide->kept, guide->engine);
    ear_pull(guide->engine, block, frames);
    books_check_sound(guide->kept, block, frames);
    books_update(guide->kept, guide->engine);
}

static void visit_everything(player *guide) {
    player_play(guide, "wind");
    ear_instance song = player_play(guide, "song");
    ear_instance hum = player_play(guide, "hum");
    run(guide, "load level;set surface=ice on=a;set mood=calm;music score;play line.hello", 300);
    ear_add_cue(guide->engine, song, 0.01, 0.02, "tap", "", NULL);
    ear_add_cue(guide->engine, hum, 0.01, 0.02, "tap", "", NULL);
    run(guide, "set language=de;seek song 0.7s;play step on=a;report", 300);
    player_save_and_restore(guide);
    player_save_and_restore(guide);
    ear_reader next = edition_reader(&guide->banks->banks[1]);
    ear_reload_bank(guide->engine, &next);
    run(guide, "unload level;load score", 300);
}

static void set_failures(const tour *trip, size_t first, size_t last) {
    *(trip->failing == HOOK_READ ? &trip->banks->first_failing_read
                                 : &trip->accounts->first_refused) = first;
    *(trip->failing == HOOK_READ ? &trip->banks->last_failing_read
                                 : &trip->accounts->last_refused) = last;
}

static void assert_recovers(player *guide) {
    player_stop_everything(guide);
    run(guide, "stop bus=master fade=0s", 1100);
    assert_true(books_are_settled(guide->kept, false));
    assert_int_equal(ear_get_stats(guide->engine).loads_pending, 0);
    uint64_t starts = guide->kept->notices[EAR_NOTICE_START];
    run(guide, "unload level;unload score;play hum", 300);
    assert_int_equal(guide->kept->notices[EAR_NOTICE_START], starts + 1);
}

/* Returns how often the hook was called before it was mended. */
static size_t take_tour(const tour *trip, size_t first, size_t last) {
    game *g = trip->g;
    atomic_size_t *counter =
        trip->failing == HOOK_READ ? &trip->banks->reads : &trip->accounts->requests;
    *counter = 0;
    set_failures(trip, first, last);
    ear_result result = ear_create(&g->config, &g->engine);
    size_t calls = *counter;
    if (result == EAR_OK) {
        g_auto(books) kept = {0};
        books_open(&kept);
        g_auto(player) guide = player_new(g->engine, &kept, trip->banks, 1);
        visit_everything(&guide);
        calls = *counter;
        set_failures(trip, 0, 0);
        assert_recovers(&guide);
        books_close(&kept);
        assert_int_equal(kept.reasons[EAR_REASON_DAMAGED], 0);
        assert_true(trip->failing == HOOK_READ || kept.reasons[EAR_REASON_UNREADABLE] == 0);
    } else {
        assert_true(trip->failing == HOOK_READ
                        ? result == EAR_ERROR_READ || result == EAR_ERROR_DAMAGED
                        : result == EAR_ERROR_MEMORY);
        assert_null(g->engine);
    }
    game_stop(g);
    assert_int_equal(trip->accounts->live_blocks, 0);
    return calls;
}

/* A failure ends ear_create, so within that, failing for good is nothing new. */
static void fail_each_call(game *g, hook failing) {
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    tour trip = {g, editions_build(g, dice, 2), ledger_attach(g->box, &g->config), failing};
    g->config.capture_path = sandbox_path(g->box, "tour.capture");
    g->config.memory_bytes = 2000000;
    size_t calls = take_tour(&trip, 0, 0);
    for (size_t call = 1; call <= calls; call += CALL_STRIDE) {
        if (take_tour(&trip, call, call) > call) {
            take_tour(&trip, call, SIZE_MAX);
        }
    }
    print_message("a tour makes %zu calls\n", calls);
    assert_true(calls > 20);
}

static void any_allocation_may_fail_once_or_for_good(void **state) {
    fail_each_call(*state, HOOK_ALLOCATE);
}

static void any_read_may_fail_once_or_for_good(void **state) {
    fail_each_call(*state, HOOK_READ);
}

static void a_capture_that_fills_the_disk_stops_and_the_game_plays_on(void **state) {
    game *g = *state;
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    editions *banks = editions_build(g, dice, 2);
    g->config.capture_path = sandbox_path(g->box, "tour.capture");
    game_start(g);
    g_auto(books) kept = {0};
    books_open(&kept);
    g_auto(player) guide = player_new(g->engine, &kept, banks, 1);

    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1, usual.rlim_max}), 0);
    visit_everything(&guide);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_true(ear_get_stats(g->engine).capture_has_failed);
    assert_recovers(&guide);
    books_close(&kept);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(any_allocation_may_fail_once_or_for_good),
        GAME_TEST(any_read_may_fail_once_or_for_good),
        GAME_TEST(a_capture_that_fills_the_disk_stops_and_the_game_plays_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
