#include "support/manual.h"
#include "project/reading.h"
#include "project/schema.h"

#define PAGE "docs/project.md"

/* An example that starts with a comment is a file of that name, for the examples after it. */
static void expect_sound_examples(sandbox *box) {
    const fenced_block *block = blocks_of(box, source_text(box, PAGE));
    assert_non_null(block->text);
    for (; block->text; block++) {
        const char *name = matches_of(box, "\\A# (.+)", block->text)[0];
        if (name) {
            sandbox_write(box, name, block->text);
        } else {
            g_auto(reading) result = read_sound(box, block->text);
            assert_string_equal(result.messages, "");
        }
    }
}

static void every_example_is_a_sound_project(void **state) {
    touch(*state, "ui/click.wav ui/hover.wav doors/creak1.wav doors/slam.wav ambience/wind.ogg");
    touch(*state, "steps/dirt_1.wav steps/grass_1.wav steps/other_1.wav water/splash.wav");
    touch(*state, "voice/en/hello.wav voice/de/hello.wav events/empty.yaml birds/owl.wav");
    touch(*state, "car/engine.wav car/siren.wav subtitles/en/hello.yaml music/song.ogg");
    touch(*state, "music/intro.ogg music/explore.ogg music/combat.ogg music/fill.ogg");
    expect_sound_examples(*state);
}

static void every_key_is_on_the_page(void **state) {
    static const field_table *const tables[] = {
        &SECTION_TABLE,    &SETTING_TABLE,   &SWITCH_TABLE, &ENCODING_TABLE,
        &NODE_TABLE,       &PARAMETER_TABLE, &BUS_TABLE,    &DUCK_TABLE,
        &LIMIT_TABLE,      &CHANGE_TABLE,    &CONE_TABLE,   &OCCLUSION_TABLE,
        &TRANSITION_TABLE, &TIMELINE_TABLE,  &TEMPO_TABLE,  &CUE_TABLE,
    };
    const char *page = source_text(*state, PAGE);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (size_t j = 0; j < tables[i]->count; j++) {
            g_autofree char *key = g_strconcat("`", tables[i]->fields[j].name, NULL);
            assert_contains(page, key);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_example_is_a_sound_project),
        SANDBOX_TEST(every_key_is_on_the_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
