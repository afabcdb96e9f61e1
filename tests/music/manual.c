/* Renders the examples of docs/music.md. */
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
    g_autofree char *page = NULL;
    assert_true(g_file_get_contents(EARSHOT_SOURCE_DIR "/docs/music.md", &page, NULL, NULL));
    g_auto(GStrv) parts = g_strsplit(page, "```", 0);
    int promises = 0;
    for (char **part = parts; part[0] && part[1]; part += 2) {
        const char *block = strchr(part[1], '\n') + 1;
        if (g_str_has_prefix(part[1], "scene\n")) {
            promises += check_promises(box, block);
        } else {
            sandbox_write(
                box, g_str_has_prefix(block, "# song.yaml") ? "song.yaml" : "earshot.yaml", block);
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
