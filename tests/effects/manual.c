/* docs/effects.md against the code. */
#include "support/manual.h"
#include "dsp/effect_kinds.h"
#include "effects/example.h"
#include "support/spectrum.h"

static char *value_text(const ear_setting_info *setting, float value) {
    switch (setting->unit) {
    case EAR_SETTING_SECONDS:
        return value > 0 && value < 1 ? g_strdup_printf("%gms", value * 1000)
                                      : g_strdup_printf("%gs", value);
    case EAR_SETTING_DECIBELS:
        return value == EAR_OFF_DB ? g_strdup("off") : g_strdup_printf("%gdB", value);
    case EAR_SETTING_HERTZ:
        return value < 1000 ? g_strdup_printf("%gHz", value)
                            : g_strdup_printf("%gkHz", value / 1000);
    case EAR_SETTING_WORD:
        return g_strdup(setting->words[(int)value]);
    default:
        return g_strdup_printf("%g", value);
    }
}

static void add_row(GString *table, const ear_setting_info *setting) {
    g_autofree char *usual = value_text(setting, setting->default_value);
    g_autofree char *least = value_text(setting, setting->least);
    g_autofree char *most = value_text(setting, setting->most);
    g_autofree char *range = setting->words ? g_strjoinv(", ", (char **)setting->words)
                                            : g_strconcat(least, " to ", most, NULL);
    g_string_append_printf(table, "| `%s` | %s | %s | %s |\n", setting->name, usual, range,
                           setting->description);
}

static void each_effect_has_its_table(void **state) {
    const char *manual = source_text(*state, "docs/effects.md");
    for (uint32_t kind = 0; kind < EAR_EFFECT_KIND_COUNT; kind++) {
        const ear_effect_info *info = ear_effect_info_of(kind);
        g_autoptr(GString) table = g_string_new(NULL);
        g_string_printf(table,
                        "## `%s`\n\n%s.\n\n| Setting | Default | Range | Meaning |\n"
                        "|---|---|---|---|\n",
                        info->word, info->description);
        for (size_t i = 0; i < info->setting_count; i++) {
            add_row(table, &info->settings[i]);
        }
        assert_contains(manual, g_string_append_c(table, '\n')->str);
    }
}

/* The manual's first block of that language after a heading. */
static const char *block_after(sandbox *box, const char *heading, const char *language) {
    const char *manual = source_text(box, "docs/effects.md");
    assert_contains(manual, heading);
    return first_block(box, strstr(manual, heading), language);
}

static void the_first_project_plays(void **state) {
    sound_save(*state, "step.wav", sound_noise(*state, 4800, 1));
    rendered out =
        render_scene(*state, block_after(*state, "# Effects", "yaml"), "0s play step; 1s end");
    assert_between(sound_rms(sound_part(out.audio, 24000, 48000)), 1e-5, 1e-2);
}

static void the_plugins_are_those_compiled_here_and_they_play(void **state) {
    assert_string_equal(block_after(*state, "## Your own", "c"),
                        source_text(*state, "tests/effects/example.h"));
    ear_config config = ear_default_config();
    config.output = EAR_OUTPUT_OFFLINE;
    config.bank_path = build_bank(*state, block_after(*state, "## Your own", "yaml"));
    add_plugins(&config);
    ear_engine *engine = NULL;
    assert_int_equal(ear_create(&config, &engine), EAR_OK);
    assert_int_equal(ear_command(engine, "play beep"), EAR_OK);
    ear_update(engine);
    sound out = sound_silence(*state, 9600, 2, EAR_CLOCK_HZ);
    assert_int_equal(ear_pull(engine, out.samples, out.frames), EAR_OK);
    out = sound_part(out, ear_pull_delay_frames(engine), out.frames);
    uint32_t instances = ear_get_stats(engine).instances;
    ear_destroy(engine);

    assert_int_equal(instances, 0);
    assert_true(sound_peak(out) == 0.25 && sound_rms(sound_part(out, 0, 4800)) == 0.25);
    assert_true(sound_peak(sound_part(out, 4800, out.frames)) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(each_effect_has_its_table),
        SANDBOX_TEST(the_first_project_plays),
        SANDBOX_TEST(the_plugins_are_those_compiled_here_and_they_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
