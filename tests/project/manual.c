#include "project/reading.h"
#include "project/schema.h"

#include <string.h>

static const char *read_manual(sandbox *box) {
    char *text = NULL;
    assert_true(g_file_get_contents(EARSHOT_SOURCE_DIR "/docs/project.md", &text, NULL, NULL));
    return sandbox_keep(box, text);
}

static void every_example_is_a_sound_project(void **state) {
    touch(*state, "ui/click.wav ui/hover.wav doors/creak1.wav doors/slam.wav ambience/wind.ogg");
    touch(*state, "steps/dirt_1.wav steps/grass_1.wav steps/other_1.wav water/splash.wav");
    touch(*state, "voice/en/hello.wav voice/de/hello.wav events/empty.yaml");
    g_auto(GStrv) blocks = g_strsplit(read_manual(*state), "```yaml\n", -1);
    assert_true(g_strv_length(blocks) > 5);
    for (char **block = blocks + 1; *block; block++) {
        g_autofree char *yaml = g_strndup(*block, (size_t)(strstr(*block, "```") - *block));
        g_auto(reading) result = read_sound(*state, yaml);
        assert_string_equal(result.messages, "");
    }
}

static void every_key_is_in_the_manual(void **state) {
    const field_table *const tables[] = {&SECTION_TABLE, &SETTING_TABLE,  &SWITCH_TABLE,
                                         &BUS_TABLE,     &ENCODING_TABLE, &NODE_TABLE};
    const char *manual = read_manual(*state);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (size_t j = 0; j < tables[i]->count; j++) {
            assert_contains(
                manual, sandbox_keep(*state, g_strconcat("`", tables[i]->fields[j].name, NULL)));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_example_is_a_sound_project),
        SANDBOX_TEST(every_key_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
