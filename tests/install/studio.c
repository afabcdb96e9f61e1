#include "install/studio.h"

#include <string.h>

#define CLICK_FRAMES 48000

const char *shell(sandbox *box, const char *lines) {
    g_autofree char *script = g_strconcat("exec 2>&1\n", lines, NULL);
    const char *words[] = {"bash", "-e", "-o", "pipefail", "-c", script, NULL};
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "SOURCE", EARSHOT_SOURCE_DIR, TRUE);
    environment = g_environ_setenv(environment, "BUILD", EARSHOT_BINARY_DIR, TRUE);
    char *output = NULL;
    int status = 0;
    assert_true(g_spawn_sync(box->folder, (char **)words, environment, G_SPAWN_SEARCH_PATH, NULL,
                             NULL, &output, NULL, &status, NULL));
    sandbox_keep(box, output);
    if (status != 0) {
        fputs(output, stderr); /* cmocka would cut it short */
        fail_msg("this failed: %s", lines);
    }
    return output;
}

const char *install_block(sandbox *box, const char *text) {
    const fenced_block *block = blocks_of(box, source_text(box, "docs/install.md"));
    while (block->text && !strstr(block->text, text)) {
        block++;
    }
    assert_non_null(block->text);
    return block->text;
}

void studio_write_game(sandbox *box, const char *finding, const char *more) {
    g_autoptr(GString) lists = g_string_new(install_block(box, "find_package"));
    if (finding) {
        assert_int_equal(g_string_replace(lists, "find_package(earshot 0.1 REQUIRED)", finding, 1),
                         1);
    }
    sandbox_write(box, "game/CMakeLists.txt", g_string_append(lists, more)->str);
    sandbox_write(box, "game/game.c", install_block(box, "int main"));
    shell(box, "earshot init game/sounds");
}

void studio_expect_click(sandbox *box, const char *command) {
    sandbox_write(box, "click.scene", "0s play click\n1s end\n");
    shell(box, "earshot render game/sounds click.scene -o click.wav");
    sound wanted = sound_load(box, sandbox_path(box, "click.wav"));
    assert_true(sound_peak(wanted) > 0.1);

    shell(box, sandbox_keep(box, g_strdup_printf("%s && mv click.raw \"$OLDPWD\"", command)));
    size_t bytes = 0;
    const char *raw = sandbox_read(box, "click.raw", &bytes);
    assert_int_equal(bytes, sizeof(float) * 2 * CLICK_FRAMES);
    assert_memory_equal(raw, wanted.samples, bytes);
}
