/* Renders each example on the manual's page about mixing, and checks what it says will happen. */
#include "support/manual.h"
#include "mix/studio.h"

static void each_example_gives_the_story_below_it(void **state) {
    sandbox *box = *state;
    const char *files[] = {"bell", "town", "fight", "torch", "hello", "bark", "plot"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        sound_save(box, text_of(box, "%s.wav", files[i]), sound_steady(box, SECOND, FLAT_LEVEL));
    }
    const fenced_block *block = blocks_of(box, source_text(box, "docs/mix.md"));
    do {
        assert_string_equal(block[2].language, "text");
        const char *story = g_strchomp(sandbox_keep(box, g_strdup(block[2].text)));
        assert_story(box, render_scene(box, block[0].text, block[1].text), story);
        block += 3;
    } while (block->text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_example_gives_the_story_below_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
