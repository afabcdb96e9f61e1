/* Renders each example on the manual's page about mixing, and checks what it says will happen. */
#include "mix/studio.h"

/* The next fenced block of that kind, which `page` moves past. */
static const char *next_block(sandbox *box, const char **page, const char *fence) {
    assert_contains(*page, fence);
    const char *start = strstr(*page, fence) + strlen(fence);
    *page = strstr(start, "\n```");
    return sandbox_keep(box, g_strndup(start, (size_t)(*page - start)));
}

static void each_example_gives_the_story_below_it(void **state) {
    sandbox *box = *state;
    const char *files[] = {"bell", "town", "fight", "torch", "hello", "bark", "plot"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        sound_save(box, text_of(box, "%s.wav", files[i]), sound_steady(box, SECOND, FLAT_LEVEL));
    }
    char *text = NULL;
    assert_true(g_file_get_contents(EARSHOT_SOURCE_DIR "/docs/mix.md", &text, NULL, NULL));
    const char *page = sandbox_keep(box, text);
    do {
        const char *project = next_block(box, &page, "```yaml\n");
        const char *lines = next_block(box, &page, "```scene\n");
        assert_story(box, render_scene(box, project, lines), next_block(box, &page, "```text\n"));
    } while (strstr(page, "```yaml\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_example_gives_the_story_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
