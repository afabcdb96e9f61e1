/* Follows docs/angelica.md from a client folder to a game in C. */
#include "support/manual.h"
#include "angelica/client.h"

static const char *block_of(sandbox *box, const char *language) {
    return first_block(box, source_text(box, "docs/angelica.md"), language);
}

static void put_client(sandbox *box) {
    put_audio(box, "Character/Swim.wav", 1);
    put_audio(box, "Skill/虎击_C.wav", 2);
    put_text(box, "configs/sound.txt", "160\t\"SFX\\Character\\Swim.wav\"\n162\t\"\"\n");
    put_effect(box, "击中/虎击.gfx", 0.8,
               sound_element(box, "Skill\\虎击_C.wav",
                             "Force2D: 0\nVolume: 50\nMinDist: 5\nMaxDist: 25\n", 40));
    put_text(box, "gfx/sgc/虎击.sgc", "Path:\nPath:\nPath: 击中\\虎击.gfx\n");
    sandbox_write(box, "skills/skill1.h", game_bytes(box, "effect = \"虎击.sgc\";\n"));
}

static void run_commands(sandbox *box) {
    g_auto(GStrv) lines = g_strsplit(block_of(box, "sh"), "\n", 0);
    for (char **line = lines; **line; line++) {
        program_run run = run_example(box, *line);
        if (line == lines) {
            assert_string_equal(run.errors, block_of(box, "text"));
        }
    }
}

static void expect_yaml(sandbox *box) {
    static const char *const topics[] = {"sounds", "skills", "effects"};
    g_autoptr(GString) written = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        const char *name = text_of(box, "sounds/angelica/%s.yaml", topics[i]);
        g_string_append(written, sandbox_read(box, name, NULL));
    }
    g_auto(GStrv) parts = g_strsplit(block_of(box, "yaml"), "\n\n", 0);
    for (char **part = parts; *part; part++) {
        assert_contains(written->str, *part);
    }
}

static void the_steps_lead_to_a_game_that_plays(void **state) {
    sandbox *box = *state;
    put_client(box);
    run_commands(box);
    expect_yaml(box);
    assert_contains(block_of(box, "c"), "ear_play(audio, 160, ");
    const char *output = sandbox_run(box, (const char *[]){MANUAL_GAME, NULL});
    assert_string_equal(output, "sound.160: audio/Character/Swim.wav\n"
                                "skill.1.hit: audio/Skill/虎击_C.wav\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_steps_lead_to_a_game_that_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
