/* Follows docs/tutorial.md as a reader would. */
#include "support/manual.h"
#include "support/pulse.h"

#include <unistd.h>

#define APPENDS ", at its end"

/* What the page's `console` block sets up, with this build in the place of build/. */
static void set_up_shell(sandbox *box) {
    assert_int_equal(symlink(EARSHOT_SOURCE_DIR "/include", sandbox_path(box, "kit/include")), 0);
    assert_int_equal(symlink(EARSHOT_BINARY_DIR, sandbox_path(box, "kit/build")), 0);
    g_setenv("EARSHOT", sandbox_path(box, "kit"), TRUE);
    pulse_isolate(box);
}

/* The block's first line is a comment that names its file. */
static void write_file(sandbox *box, const char *block) {
    const char *name = matches_of(box, "\\A\\S+ ([\\w/.]+)", block)[0];
    const char *before = strstr(block, APPENDS) ? sandbox_read(box, name, NULL) : "";
    sandbox_write(box, name, sandbox_keep(box, g_strconcat(before, block, NULL)));
}

/* Returns what it printed. `cc` is the compiler and the sanitizers that built the library. */
static const char *run_in_shell(sandbox *box, const char *line) {
    g_autofree char *script = g_strconcat("cc() { " COMPILER " \"$@\"; }; ", line, NULL);
    return sandbox_run(box, (const char *[]){"sh", "-c", script, NULL});
}

/* Returns what the last line printed. */
static const char *run_lines(sandbox *box, const char *block) {
    const char *output = NULL;
    for (const char **line = matches_of(box, "^(.+)$", block); *line; line++) {
        if (g_str_has_prefix(*line, "earshot ")) {
            assert_null(strstr(run_example(box, *line).errors, "warning"));
        } else {
            output = run_in_shell(box, *line);
        }
    }
    return output;
}

static void each_step_works_and_prints_what_the_page_shows(void **state) {
    sandbox *box = *state;
    set_up_shell(box);
    const char *output = NULL;
    const fenced_block *blocks = blocks_of(box, source_text(box, "docs/tutorial.md"));
    assert_string_equal(blocks[0].language, "console");
    for (const fenced_block *block = blocks + 1; block->text; block++) {
        if (g_str_equal(block->language, "sh")) {
            output = run_lines(box, block->text);
        } else if (g_str_equal(block->language, "text")) {
            assert_string_equal(output, block->text);
        } else {
            write_file(box, block->text);
        }
    }
    assert_true(sound_rms(sound_load(box, sandbox_path(box, "walk.wav"))) > 0.005);

    /* Against the same chase with no threat, the drums come in after 5 s. */
    rendered calm =
        render_paths(box, sandbox_path(box, "audio.bank"),
                     sandbox_write(box, "no.scene", "0s music score\n3s set mood=chase\n9s end\n"),
                     (render_options){0});
    sound tense = sound_load(box, sandbox_path(box, "chase.wav"));
    assert_sound_equal(sound_part(tense, 0, 5 * 48000), sound_part(calm.audio, 0, 5 * 48000));
    assert_true(sound_rms(sound_part(tense, 6 * 48000, 9 * 48000)) >
                1.1 * sound_rms(sound_part(calm.audio, 6 * 48000, 9 * 48000)));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_step_works_and_prints_what_the_page_shows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
