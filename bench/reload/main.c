/* How long after a save a change of volume is mixed, on a copy of the example level: in the editor,
 * and in a game beside `earshot build --watch`. The device's own delay comes on top. */
#include "bench.h"
#include "editor/session.h"
#include "editor/watcher.h"

#include <signal.h>
#include <sys/wait.h>

#define ROUNDS 15
#define FALL_US 1000000 /* in which a meter falls 20 dB */
#define PATIENCE_US 5000000

typedef struct level {
    char *folder;
    char *path;
    char *loud;
    char *muted; /* the same text, with the wind turned off */
} level;

static level copy_level(void) {
    level copy = {.folder = make_memory_folder()};
    char source[] = EARSHOT_BINARY_DIR "/examples/rpg/.";
    g_spawn_sync(NULL, (char *[]){"cp", "-R", source, copy.folder, NULL}, NULL, G_SPAWN_SEARCH_PATH,
                 NULL, NULL, NULL, NULL, NULL, NULL);
    copy.path = g_build_filename(copy.folder, "events", "world.yaml", NULL);
    if (!g_file_get_contents(copy.path, &copy.loud, NULL, NULL)) {
        g_error("cannot copy %s", source);
    }
    GString *muted = g_string_new(copy.loud);
    g_string_replace(muted, "volume: -8dB", "volume: off", 1);
    copy.muted = g_string_free(muted, FALSE);
    return copy;
}

static float peak_of(ear_engine *engine) {
    return ear_get_meter(engine, ear_id_of("ambience")).peak[0];
}

static void idle(void) {
    g_main_context_iteration(NULL, FALSE);
    g_usleep(500);
}

/* While the wind is off its meter only falls, so the first rise is the change. */
static double time_one_save(const level *copy, ear_engine *engine) {
    g_file_set_contents(copy->path, copy->muted, -1, NULL);
    for (int64_t until_us = g_get_monotonic_time() + FALL_US; g_get_monotonic_time() < until_us;) {
        idle();
    }
    float fallen = peak_of(engine);
    int64_t saved_us = g_get_monotonic_time();
    g_file_set_contents(copy->path, copy->loud, -1, NULL);
    while (peak_of(engine) <= fallen) {
        require(g_get_monotonic_time() - saved_us < PATIENCE_US ? EAR_OK : EAR_ERROR_TIMEOUT);
        idle();
    }
    return (double)(g_get_monotonic_time() - saved_us) / 1000;
}

static void measure(const char *where, const level *copy, ear_engine *engine) {
    ear_command(engine, "volume master -20dB"); /* with no output, it would not be mixed */
    ear_command(engine, "play wind fade=0s");
    ear_update(engine);
    double times_ms[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        times_ms[i] = time_one_save(copy, engine);
    }
    double median_ms = median_of(times_ms, ROUNDS);
    printf("%-28s median %3.0f ms, worst of %d %3.0f ms\n", where, median_ms, ROUNDS,
           times_ms[ROUNDS - 1]);
}

static cooked_project *cook(void *user, const char *folder, diagnostics *list) {
    (void)user;
    return cook_project(folder, list, NULL, NULL);
}

static void ignore(void *user, const diagnostics *list) {
    (void)user;
    (void)list;
}

static void rebuild(void *session) {
    session_lock(session);
    session_build(session);
    session_unlock(session);
}

static void measure_editor(const level *copy) {
    g_autoptr(editor_session) session =
        session_open((session_options){copy->folder, {cook, ignore, NULL}});
    G_GNUC_UNUSED g_autoptr(watcher) watch = watcher_new(copy->folder, NULL, rebuild, session);
    measure("Save to mix, in the editor:", copy, session_engine(session));
}

static void measure_game(const level *copy) {
    g_autofree char *bank = g_build_filename(copy->folder, "game.bank", NULL);
    char program[] = EARSHOT_BINARY_DIR "/earshot";
    GPid builder = 0;
    if (!g_spawn_async(
            NULL, (char *[]){program, "build", copy->folder, "-o", bank, "--watch", NULL}, NULL,
            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &builder, NULL)) {
        g_error("cannot run %s", program);
    }
    ear_config config = ear_default_config();
    config.bank_path = bank;
    config.watches_bank = true;
    ear_engine *engine = NULL;
    int64_t until_us = g_get_monotonic_time() + PATIENCE_US;
    while (ear_create(&config, &engine) != EAR_OK && g_get_monotonic_time() < until_us) {
        idle();
    }
    require(engine ? EAR_OK : EAR_ERROR_READ);
    measure("Save to mix, in a game:", copy, engine);
    ear_destroy(engine);
    kill(builder, SIGTERM);
    waitpid(builder, NULL, 0);
}

int main(void) {
    level copy = copy_level();
    measure_editor(&copy);
    measure_game(&copy);
    remove_tree(copy.folder);
    g_free(copy.muted);
    g_free(copy.loud);
    g_free(copy.path);
    g_free(copy.folder);
    return 0;
}
