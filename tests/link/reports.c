#include "link/reports.h"

void start_profiled(game *g, const char *project) {
    sound_save(g->box, "a.wav", sound_steady(g->box, 48000, 0.25F));
    sound_save(g->box, "b.wav", sound_noise(g->box, 48000, 1));
    sound_save(g->box, "blip.wav", sound_steady(g->box, 240, 0.25F));
    game_build(g, project);
    game_start(g);
    assert_true(ear_profile_start(g->engine));
}

void perform(game *g, const char *commands) {
    g_auto(GStrv) lines = g_strsplit(commands, "\n", -1);
    for (char **line = lines; *line; line++) {
        assert_int_equal(ear_command(g->engine, *line), EAR_OK);
    }
    game_run(g, 2400);
}

const char *look_at(game *g, ear_look look) {
    size_t capacity = ear_profile_report_bytes(g->engine);
    g_autofree char *text = g_malloc(capacity);
    size_t length = ear_profile_look(g->engine, look, 0, text, capacity);
    return g_strdelimit(sandbox_keep(g->box, g_strndup(text, length)), "\t", '|');
}

const char *look_at_voices(game *g) {
    const char *report = "";
    for (int step = 0; step < 100 && !strstr(report, "\nvoices|"); step++) {
        game_run(g, EAR_STEP_FRAMES);
        report = look_at(g, (ear_look){.parts = EAR_LOOK_VOICES});
    }
    assert_line(report, "voices|*");
    return report;
}

size_t count_lines(const char *report, const char *pattern) {
    size_t count = 0;
    for (const char *end = NULL; (end = strchr(report, '\n')); report = end + 1) {
        g_autofree char *line = g_strndup(report, (size_t)(end - report));
        count += g_pattern_match_simple(pattern, line) != FALSE;
    }
    return count;
}

int64_t number_in(const char *report, const char *start, int field) {
    g_autofree char *wanted = g_strconcat("\n", start, NULL);
    const char *line = strstr(report, wanted);
    assert_non_null(line);
    g_auto(GStrv) fields = g_strsplit(line ? line : "", "|", field + 2);
    return g_ascii_strtoll(fields[field], NULL, 10);
}

void expect_line_at(const char *report, const char *pattern, const char *file, int line) {
    if (count_lines(report, pattern) == 0) {
        print_error("no line is like %s in:\n%.4000s\n", pattern, report);
        _fail(file, line);
    }
}
