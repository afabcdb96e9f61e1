/* Renders the examples of docs/music.md. */
#include "support/manual.h"
#include "music/band.h"

/* Each line of a scene with a comment `# TYPE at TIME` promises such a notice then. */
static int check_promises(sandbox *box, const char *script) {
    rendered out = render_scene(box, NULL, script);
    int count = 0;
    for (const char *note = strstr(script, "# "); note; note = strstr(note + 1, "# "), count++) {
        g_auto(GStrv) words = g_strsplit_set(note + 2, " \n", 4);
        const char *frames = text_of(box, " %s ", trace_of(box, out, words[0], "frame"));
        assert_contains(frames, text_of(box, " %.0f ", g_ascii_strtod(words[2], NULL) * 48000));
    }
    return count;
}

static void every_example_does_what_its_comments_say(void **state) {
    static const char *const files[] = {"calm", "bass", "drums", "fill", "hit"};
    sandbox *box = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        sound_save(box, text_of(box, "%s.wav", files[i]), sound_noise(box, BEAT, 1));
    }
    int promises = 0;
    const char *page = source_text(box, "docs/music.md");
    for (const fenced_block *block = blocks_of(box, page); block->text; block++) {
        if (g_str_equal(block->language, "scene")) {
            promises += check_promises(box, block->text);
        } else {
            bool is_song = g_str_has_prefix(block->text, "# song.yaml");
            sandbox_write(box, is_song ? "song.yaml" : "earshot.yaml", block->text);
        }
    }
    assert_true(promises >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_example_does_what_its_comments_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
