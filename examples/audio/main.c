#include "recipes.h"

#include "common/output_file.h"

static const struct {
    const char *name;
    void (*make)(studio *at);
} RECIPES[] = {
    {"walk", make_walk},         {"levels", make_levels}, {"rpg", make_rpg},
    {"adaptive", make_adaptive}, {"rhythm", make_rhythm},
};

void studio_save(studio *at, synth_sound *sound, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_build_filename(at->folder, name, NULL);
    g_autoptr(output_file) file = output_file_open(path, at->errors);
    if (file && synth_write_wav(sound, output_file_stream(file))) {
        output_file_commit(&file, 1, at->errors);
    } else if (file) {
        diagnose_error(at->errors, (text_place){path, 0, 0}, "cannot write it");
    }
    g_free(sound);
}

GArray *studio_read_cues(studio *at, const char *name) {
    GArray *cues = g_array_new(FALSE, FALSE, sizeof(written_cue));
    g_autofree char *path = g_build_filename(at->folder, name, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GRegex) line = g_regex_new(
        "at: ([\\d.]+)\\w+,(?: +length: ([\\d.]+)\\w+,)? +key: (\\w+), +data: \"?([^\"}]+)", 0, 0,
        NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL) || !g_regex_match(line, text, 0, &match)) {
        diagnose_error(at->errors, (text_place){path, 0, 0}, "cannot read any cue from it");
        return cues;
    }
    do {
        g_auto(GStrv) fields = g_match_info_fetch_all(match);
        written_cue cue = {.at = g_ascii_strtod(fields[1], NULL),
                           .length = g_ascii_strtod(fields[2], NULL)};
        g_strlcpy(cue.key, fields[3], sizeof cue.key);
        g_strlcpy(cue.data, fields[4], sizeof cue.data);
        g_array_append_val(cues, cue);
    } while (g_match_info_next(match, NULL));
    return cues;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < G_N_ELEMENTS(RECIPES); i++) {
        if (g_str_equal(argv[1], RECIPES[i].name)) {
            g_autoptr(diagnostics) errors = diagnostics_new();
            RECIPES[i].make(&(studio){argv[2], errors});
            g_autofree char *text = diagnostics_text(errors);
            fputs(text, stderr);
            return diagnostics_error_count(errors) > 0;
        }
    }
    fputs("Usage: make_audio EXAMPLE FOLDER\n", stderr);
    return 2;
}
