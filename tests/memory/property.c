/* Random commands against the model. EARSHOT_SEEDS says how many games each test plays. */
#include "memory/model.h"

enum {
    USUAL_SEEDS = 6,
    ROUNDS = 4,
    BURSTS = 25,
    MOST_PLAYS = 512,
    /* Far below the level of any one file, and above what Vorbis makes of a steady one. */
    RIPPLE_STEPS = 16
};

typedef struct trial {
    rig *rig;
    guint32 seed;
    bool is_tight;
    memory_model model;
    bool resident[MODEL_FILES]; /* these are by the notices */
    struct {
        uint64_t instance;
        size_t file;
    } plays[MOST_PLAYS];
    size_t play_count;
    size_t load_answers;
    size_t play_answers;
    size_t errors;
} trial;

#define expect(t, condition)                                                                       \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("seed %u, frame %" G_GINT64_FORMAT ": %s", (t)->seed,                         \
                     rig_stats((t)->rig).frame, #condition);                                       \
        }                                                                                          \
    } while (0)

static bool is_playing(const trial *t, size_t file) {
    for (size_t i = 0; i < t->play_count; i++) {
        if (t->plays[i].file == file) {
            return true;
        }
    }
    return false;
}

static void forget_play(trial *t, uint64_t instance) {
    for (size_t i = 0; i < t->play_count; i++) {
        if (t->plays[i].instance == instance) {
            t->plays[i] = t->plays[--t->play_count];
        }
    }
}

/* On one frame, `unload` may come just before the `end` that allowed it. */
static bool plays_past(const trial *t, size_t file, int64_t frame) {
    for (size_t i = 0; i < t->play_count; i++) {
        const ear_notice *end = game_answer(t->rig->game, (ear_instance){t->plays[i].instance});
        if (t->plays[i].file == file && (!end || end->frame > frame)) {
            return true;
        }
    }
    return false;
}

static void follow(trial *t, const ear_notice *notice) {
    size_t file = notice->file ? model_file_of(notice->file) : 0;
    expect(t, t->is_tight || notice->reason != EAR_REASON_BUDGET);
    if (notice->type == EAR_NOTICE_LOAD || notice->type == EAR_NOTICE_UNLOAD) {
        expect(t, t->resident[file] == (notice->type == EAR_NOTICE_UNLOAD));
        expect(t, notice->type == EAR_NOTICE_LOAD || !plays_past(t, file, notice->frame));
        t->resident[file] = !t->resident[file];
    } else if (notice->type == EAR_NOTICE_START) {
        forget_play(t, notice->instance.bits);
        t->plays[t->play_count].instance = notice->instance.bits;
        t->plays[t->play_count++].file = file;
    } else if (notice->type == EAR_NOTICE_ERROR) {
        expect(t, notice->reason == EAR_REASON_NOT_LOADED);
        t->errors++;
    } else if (notice->what) {
        t->load_answers++;
    } else if (notice->type == EAR_NOTICE_END || notice->type == EAR_NOTICE_REFUSED) {
        forget_play(t, notice->instance.bits);
        t->play_answers++;
    }
}

/* Every file is a small positive level, so anything else is poison. Returns the last level. */
static double run(trial *t, size_t frames) {
    sound heard = rig_run(t->rig, frames);
    for (size_t i = 0; i < 2 * frames; i++) {
        expect(t, heard.samples[i] > -0.01F && heard.samples[i] < 0.5F);
    }
    const GArray *notices = t->rig->game->notices;
    for (guint i = 0; i < notices->len; i++) {
        follow(t, &g_array_index(notices, ear_notice, i));
    }
    rig_forget_notices(t->rig);
    return heard.samples[2 * frames - 1];
}

static bool is_stream_playing(const trial *t) {
    return is_playing(t, model_file_of("wind.wav")) || is_playing(t, model_file_of("rain.wav"));
}

/* A stream that is short of pages keeps the last of the room for itself. */
static bool would_fit(const trial *t, size_t file) {
    const ear_bank *bank = disk_bank(t->rig->disk);
    uint32_t index = ear_bank_find_file(bank, model_path(file));
    uint64_t bytes = ear_bank_resident_bytes(bank, index) +
                     (bank->files[index].setup != EAR_NONE ? EAR_DECODER_BYTES : 0) +
                     (is_stream_playing(t) ? STEREO_PAGE_BYTES : 0);
    return rig_stats(t->rig).media_bytes + bytes <= t->rig->budget_bytes;
}

/* The first file that is in memory and should not be, or the reverse. NULL if there is none. */
static const char *wrong_file(const trial *t) {
    for (size_t file = 0; file < MODEL_FILES; file++) {
        bool is_wanted = model_needs(&t->model, file) || is_playing(t, file);
        bool may_lack = t->is_tight && !is_playing(t, file) && !would_fit(t, file);
        if (t->resident[file] ? !is_wanted : is_wanted && !may_lack) {
            return model_path(file);
        }
    }
    return NULL;
}

/* Streams may be starved when the budget is tight. */
static bool is_level_of_plays(const trial *t, double level) {
    double all = 0;
    double streams = 0;
    for (size_t i = 0; i < t->play_count; i++) {
        size_t file = t->plays[i].file;
        all += model_level(file);
        bool is_stream = file == model_file_of("wind.wav") || file == model_file_of("rain.wav");
        streams += is_stream ? model_level(file) : 0;
    }
    double ripple = RIPPLE_STEPS / 32768.0;
    return level < all + ripple && level > all - (t->is_tight ? streams : 0) - ripple;
}

/* Runs on a little, and names what differs from the model. NULL if nothing does. */
static const char *difference(trial *t, bool is_cleared) {
    double level = run(t, 8 * EAR_STEP_FRAMES);
    ear_stats stats = rig_stats(t->rig);
    if (stats.instances != stats.looping || stats.instances != t->play_count ||
        t->play_answers + t->play_count != t->model.plays_sent) {
        return "the plays";
    }
    if (t->load_answers != t->model.loads_sent || t->errors != t->model.bad_unloads) {
        return "the answers";
    }
    if (is_cleared && (stats.media_bytes != MODEL_PRELOAD_BYTES ||
                       heap_growth_bytes(&t->rig->heap) > RIG_SCRATCH_BYTES)) {
        return "what is left";
    }
    return is_level_of_plays(t, level) ? wrong_file(t) : "the sound";
}

/* Offline it must agree within 2 s of the engine's clock; with threads, whenever they get there. */
static void settle(trial *t, bool is_cleared) {
    bool has_threads = t->rig->game->config.output == EAR_OUTPUT_PULL;
    disk_allow(t->rig->disk, DISK_UNLIMITED);
    run(t, has_threads ? EAR_STEP_FRAMES : SECOND);
    for (int tries = 0;; tries++) {
        const char *what = difference(t, is_cleared);
        if (!what) {
            return;
        }
        if (tries == (has_threads ? 5000 : 48)) {
            fail_msg("seed %u differs from the model in %s", t->seed, what);
        }
        g_usleep(has_threads ? 2000 : 0);
    }
}

static void play_a_game(rig *r, guint32 seed, ear_output output, bool is_tight) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    ear_config *config = &r->game->config;
    config->output = output;
    config->commands = 256;
    config->io_delay_s = output == EAR_OUTPUT_OFFLINE ? g_rand_int_range(random, 0, 4) * 0.1 : 0;
    config->memory_bytes =
        is_tight ? (uint64_t)g_rand_int_range(random, 50000, 1200000) : EAR_FROM_PROJECT;
    rig_start(r, NULL);
    trial t = {.rig = r, .seed = seed, .is_tight = is_tight};
    for (int round = 0; round < ROUNDS; round++) {
        for (int burst = 0; burst < BURSTS; burst++) {
            for (int left = g_rand_int_range(random, 1, 4); left > 0; left--) {
                model_send_random(&t.model, r, random);
            }
            if (output == EAR_OUTPUT_PULL) {
                disk_allow(r->disk, (size_t)g_rand_int_range(random, 0, 12));
                g_usleep(500);
            }
            run(&t, (size_t)1 << g_rand_int_range(random, 6, 13));
        }
        settle(&t, false);
    }
    model_send_clearing(&t.model, r);
    settle(&t, true);
}

static void play_games(rig *r, ear_output output, bool is_tight) {
    const char *asked = g_getenv("EARSHOT_SEEDS");
    guint64 seeds = asked ? g_ascii_strtoull(asked, NULL, 10) : USUAL_SEEDS;
    model_start(r);
    for (guint32 seed = 1; seed <= seeds; seed++) {
        guint kept = r->box->owned->len;
        play_a_game(r, seed, output, is_tight);
        g_ptr_array_set_size(r->box->owned, (gint)kept);
    }
}

static void with_room_enough_the_resident_files_are_the_models(void **state) {
    play_games(*state, EAR_OUTPUT_OFFLINE, false);
}

static void on_a_tight_budget_only_what_cannot_fit_is_missing(void **state) {
    play_games(*state, EAR_OUTPUT_OFFLINE, true);
}

static void with_threads_and_room_enough_the_same_holds(void **state) {
    play_games(*state, EAR_OUTPUT_PULL, false);
}

static void with_threads_and_a_tight_budget_the_same_holds(void **state) {
    play_games(*state, EAR_OUTPUT_PULL, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(with_room_enough_the_resident_files_are_the_models),
        RIG_TEST(on_a_tight_budget_only_what_cannot_fit_is_missing),
        RIG_TEST(with_threads_and_room_enough_the_same_holds),
        RIG_TEST(with_threads_and_a_tight_budget_the_same_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
