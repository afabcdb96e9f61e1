#include "dsp/effect_kinds.h"
#include "project/reading.h"
#include "project/schema.h"

#include <string.h>

static const char *read_page(sandbox *box, const char *name) {
    g_autofree char *path = g_build_filename(EARSHOT_SOURCE_DIR, "docs", name, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return sandbox_keep(box, text);
}

/* An example that starts with a comment is a file of that name, for the examples after it. */
static void expect_sound_examples(sandbox *box, const char *page) {
    g_auto(GStrv) blocks = g_strsplit(read_page(box, page), "```yaml\n", -1);
    assert_true(g_strv_length(blocks) > 4);
    for (char **block = blocks + 1; *block; block++) {
        g_autofree char *yaml = g_strndup(*block, (size_t)(strstr(*block, "```") - *block));
        if (g_str_has_prefix(yaml, "# ")) {
            sandbox_write(box, sandbox_keep(box, g_strndup(yaml + 2, strcspn(yaml + 2, "\n"))),
                          yaml);
            continue;
        }
        g_auto(reading) result = read_sound(box, yaml);
        assert_string_equal(result.messages, "");
    }
}

static void every_example_is_a_sound_project(void **state) {
    touch(*state, "ui/click.wav ui/hover.wav doors/creak1.wav doors/slam.wav ambience/wind.ogg");
    touch(*state, "steps/dirt_1.wav steps/grass_1.wav steps/other_1.wav water/splash.wav");
    touch(*state, "voice/en/hello.wav voice/de/hello.wav events/empty.yaml birds/owl.wav");
    touch(*state, "car/engine.wav car/siren.wav subtitles/en/hello.yaml music/song.ogg");
    touch(*state, "music/intro.ogg music/explore.ogg music/combat.ogg music/fill.ogg");
    expect_sound_examples(*state, "project.md");
    expect_sound_examples(*state, "project-mix.md");
    expect_sound_examples(*state, "project-music.md");
}

static void expect_key_in(sandbox *box, const char *page, const char *key) {
    assert_contains(page, sandbox_keep(box, g_strconcat("`", key, NULL)));
}

static void every_key_is_on_its_page(void **state) {
    const char *project = read_page(*state, "project.md");
    const char *mix = read_page(*state, "project-mix.md");
    const char *music = read_page(*state, "project-music.md");
    const struct {
        const field_table *table;
        const char *page;
    } homes[] = {
        {&SECTION_TABLE, project},  {&SETTING_TABLE, project}, {&SWITCH_TABLE, project},
        {&ENCODING_TABLE, project}, {&NODE_TABLE, project},    {&PARAMETER_TABLE, mix},
        {&BUS_TABLE, mix},          {&DUCK_TABLE, mix},        {&LIMIT_TABLE, mix},
        {&CHANGE_TABLE, mix},       {&CONE_TABLE, mix},        {&OCCLUSION_TABLE, mix},
        {&TRANSITION_TABLE, music}, {&TIMELINE_TABLE, music},  {&TEMPO_TABLE, music},
        {&CUE_TABLE, music},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(homes); i++) {
        for (size_t j = 0; j < homes[i].table->count; j++) {
            expect_key_in(*state, homes[i].page, homes[i].table->fields[j].name);
        }
    }
}

static void every_effect_and_setting_is_in_the_manual(void **state) {
    const char *mix = read_page(*state, "project-mix.md");
    for (uint32_t kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        const ear_effect_info *info = ear_effect_info_of(kind);
        expect_key_in(*state, mix, info->word);
        for (uint32_t i = 0; i < info->setting_count; i++) {
            expect_key_in(*state, mix, info->settings[i].name);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(every_example_is_a_sound_project),
        SANDBOX_TEST(every_key_is_on_its_page),
        SANDBOX_TEST(every_effect_and_setting_is_in_the_manual),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
