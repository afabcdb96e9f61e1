#include "save/saving.h"

#define MOST_BYTES 4096

sound song(game *g, char name) {
    return sound_noise(g->box, 4800, (uint32_t)name);
}

void start_project(game *g, const char *project) {
    game_stop(g);
    for (char name[] = "a.wav"; name[0] <= 'd'; name[0]++) {
        sound_save(g->box, name, song(g, name[0]));
    }
    game_build(g, project);
    game_start(g);
}

void give(game *g, const char *commands) {
    g_auto(GStrv) lines = g_strsplit(commands, ";", 0);
    for (char **line = lines; *line; line++) {
        if (ear_command(g->engine, *line) != EAR_OK) {
            fail_msg("'%s' failed", *line);
        }
    }
}

saved save_of(game *g, ear_save_parts parts) {
    saved save = {sandbox_keep(g->box, g_malloc(MOST_BYTES)), 0};
    assert_int_equal(ear_save(g->engine, parts, save.bytes, MOST_BYTES, &save.length), EAR_OK);
    return save;
}
