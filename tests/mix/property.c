/* What holds for any project under any commands. EARSHOT_SEEDS sets how many are tried, and
 * EARSHOT_SEED tries one and prints it. */
#include "engine/game.h"
#include "mix/audit.h"
#include "mix/dice.h"
#include "mix/studio.h"

#include <math.h>

enum {
    USUAL_SEEDS = 25,
    COMMANDS = 120
};

static const char *const CLEARING[] = {"stop bus=master fade=0s", "remove p", "remove q",
                                       "remove r"};

static const char *shown(const char *text) {
    if (g_getenv("EARSHOT_SEED")) {
        print_message("%s\n", text);
    }
    return text;
}

static size_t random_gap(dice d) {
    return dice_below(d, 2) ? 0 : (size_t)dice_below(d, 2000);
}

static const char *random_scene(dice d) {
    g_autoptr(GString) lines = g_string_new(NULL);
    const char *save = sandbox_path(d.box, "mix.save");
    size_t frame = 0;
    for (int i = 0; i < COMMANDS; i++, frame += random_gap(d)) {
        const char *word = i == COMMANDS / 2 ? "save" : "restore";
        bool uses_save = i == COMMANDS / 2 || i == COMMANDS * 3 / 4;
        g_string_append_printf(lines, "%zuf %s\n", frame,
                               uses_save ? text_of(d.box, "%s %s", word, save) : dice_command(d));
    }
    return text_of(d.box, "%s%zuf %s\n%zuf end", lines->str, frame, CLEARING[0], frame + 1000);
}

static void check_answers(rendered out, guint32 seed) {
    g_autoptr(GHashTable) answered = g_hash_table_new(NULL, NULL);
    json_int_t last_frame = 0;
    json_int_t plays = 0;
    for (size_t i = 0; i < json_array_size(out.trace); i++) {
        const json_t *line = json_array_get(out.trace, i);
        const char *type = json_string_value(json_object_get(line, "type"));
        json_int_t handle = json_integer_value(json_object_get(line, "handle"));
        json_int_t frame = json_integer_value(json_object_get(line, "frame"));
        REQUIRE(frame >= last_frame);
        REQUIRE(!g_hash_table_contains(answered, GSIZE_TO_POINTER(handle)));
        if (g_str_equal(type, "end") || g_str_equal(type, "refused")) {
            g_hash_table_add(answered, GSIZE_TO_POINTER(handle));
        }
        last_frame = frame;
        plays = MAX(plays, handle);
    }
    REQUIRE(plays > 0 && g_hash_table_size(answered) == plays);
}

static void try_a_scene(game *g, dice d, guint32 seed) {
    const char *project = shown(dice_project(d));
    const char *lines = shown(random_scene(d));
    render_options options = {.seed = seed, .io_delay_s = dice_below(d, 3) == 0 ? 0.03 : 0};
    rendered out = render_scene_with(g->box, project, lines, options);
    options.block_frames = 1 + (uint32_t)dice_below(d, 700);
    rendered other = render_scene_with(g->box, NULL, lines, options);
    check_answers(out, seed);
    for (size_t i = 0; i < 2 * out.audio.frames; i++) {
        REQUIRE(fabsf(out.audio.samples[i]) <= 1);
    }
    REQUIRE(json_equal(out.trace, other.trace));
    assert_sound_equal(out.audio, other.audio);
}

static void try_a_game(game *g, dice d, guint32 seed) {
    game_build(g, shown(dice_project(d)));
    g->config.seed = seed;
    g->config.objects = 256;
    game_start(g);
    for (int i = 0; i < COMMANDS; i++) {
        assert_int_equal(ear_command(g->engine, shown(dice_command(d))), EAR_OK);
        size_t frames = random_gap(d);
        if (frames > 0) {
            shown(text_of(g->box, "# %zu frames", frames));
            game_run(g, frames);
            audit_step(g->engine, seed);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(CLEARING); i++) {
        assert_int_equal(ear_command(g->engine, CLEARING[i]), EAR_OK);
    }
    game_run(g, SECOND / 4);
    audit_empty(g->engine, seed);
    ear_stats stats = ear_get_stats(g->engine);
    REQUIRE(stats.instances + stats.paused + stats.looping == 0 && !stats.sounding);
    game_stop(g);
}

static guint32 number_from(const char *variable, guint32 otherwise) {
    const char *text = g_getenv(variable);
    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : otherwise;
}

static void try_seeds(game *g, void (*try_one)(game *g, dice d, guint32 seed)) {
    void *box = g->box;
    studio_open(&box);
    guint32 first = number_from("EARSHOT_SEED", 1);
    guint32 last = number_from("EARSHOT_SEED", number_from("EARSHOT_SEEDS", USUAL_SEEDS));
    for (guint32 seed = first; seed <= last; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        guint kept = g->box->owned->len;
        try_one(g, (dice){g->box, random}, seed);
        g_ptr_array_set_size(g->box->owned, (gint)kept);
    }
}

static void each_play_has_one_answer_and_any_block_gives_the_same_bytes(void **state) {
    game *g = *state;
    try_seeds(g, try_a_scene);
}

static void limits_hold_at_each_step_and_every_pool_is_empty_at_the_end(void **state) {
    game *g = *state;
    try_seeds(g, try_a_game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME_TEST(each_play_has_one_answer_and_any_block_gives_the_same_bytes),
        GAME_TEST(limits_hold_at_each_step_and_every_pool_is_empty_at_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
