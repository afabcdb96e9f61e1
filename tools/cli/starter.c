#include "cli/starter.h"

#include "common/output_file.h"
#include "project/json_schema.h"
#include "synth/synth.h"

#include <glib/gstdio.h>

#define TAKES 3
#define PROJECT_SCHEMA "earshot.schema.json"
#define TIMELINE_SCHEMA "timeline.schema.json"

static const char PROJECT_TEXT[] =
    "# yaml-language-server: $schema=" PROJECT_SCHEMA "\n"
    "\n"
    "# An Earshot project. The game plays events by name, and this file says how they sound.\n"
    "# Paths count from this folder. After an edit, 'earshot check .' lists any mistakes.\n"
    "\n"
    "# A switch is something that the game tells Earshot, for everyone or for one object.\n"
    "switches:\n"
    "  surface: {values: [grass, gravel, wood], default: grass}\n"
    "\n"
    "# A bus sets the volume of all that goes through it.\n"
    "buses:\n"
    "  music: {volume: -6dB}\n"
    "  sfx: {}\n"
    "\n"
    "# A group is what a level loads with one command, so that it plays without delay.\n"
    "groups:\n"
    "  garden: [click, footstep, tune, surface=gravel, surface=wood]\n"
    "\n"
    "events:\n"
    "  # The simplest event is a file: WAV, AIFF, FLAC, Ogg Vorbis, Opus or MP3.\n"
    "  click: ui/click.wav\n"
    "\n"
    "  # {surface} stands for the switch's value, and * for each take. Add a file such as\n"
    "  # steps/wood_4.wav and it joins in. No take plays twice in a row.\n"
    "  footstep:\n"
    "    random: steps/{surface}_*.wav\n"
    "    bus: sfx\n"
    "    pitch: [-1st, 1st]      # a range gives a new value at each play\n"
    "    volume: [-3dB, 0dB]\n"
    "    loading: on_reference   # in memory: only the default, and what is loaded or set\n"
    "\n"
    "  # A file over 10 seconds long streams from the disk.\n"
    "  tune:\n"
    "    file: music/tune.wav\n"
    "    bus: music\n"
    "    loop: true\n"
    "    fade_out: 2s            # when it is stopped\n"
    "\n"
    "  # The manual's tutorial adds music/chase.wav and music/drums.wav, to follow the game.\n";

static const char SCENE_TEXT[] =
    "# A scene stands in for the game. Each line is a time and a command.\n"
    "0s    load garden\n"
    "0s    play tune\n"
    "\n"
    "# An object, here the hero, exists once it is named, and has switch values of its own.\n"
    "1s    play footstep on=hero\n"
    "1.5s  play footstep on=hero\n"
    "2s    play footstep on=hero\n"
    "2.5s  set surface=gravel on=hero\n"
    "2.5s  play footstep on=hero\n"
    "3s    play footstep on=hero\n"
    "3.5s  play footstep on=hero\n"
    "4s    set surface=wood on=hero\n"
    "4s    play footstep on=hero\n"
    "4.5s  play footstep on=hero\n"
    "5s    play footstep on=hero\n"
    "\n"
    "5.5s  play click\n"
    "5.5s  stop tune\n"
    "8s    end\n";

/* It has either text or a sound. */
typedef struct starter_file {
    char *path;
    char *text;
    synth_sound *sound;
} starter_file;

static void clear_file(void *data) {
    starter_file *file = data;
    g_free(file->path);
    g_free(file->text);
    g_free(file->sound);
}

static void add_file(GArray *files, const char *folder, const char *name, const char *text,
                     synth_sound *sound) {
    starter_file file = {g_build_filename(folder, name, NULL), g_strdup(text), sound};
    g_array_append_val(files, file);
}

static GArray *make_files(const char *folder) {
    static const char *const surfaces[] = {"grass", "gravel", "wood"};
    GArray *files = g_array_new(FALSE, FALSE, sizeof(starter_file));
    g_array_set_clear_func(files, clear_file);
    add_file(files, folder, "earshot.yaml", PROJECT_TEXT, NULL);
    add_file(files, folder, STARTER_SCENE, SCENE_TEXT, NULL);
    g_autofree char *project_schema = json_schema_of_project();
    g_autofree char *timeline_schema = json_schema_of_timeline();
    add_file(files, folder, PROJECT_SCHEMA, project_schema, NULL);
    add_file(files, folder, TIMELINE_SCHEMA, timeline_schema, NULL);
    add_file(files, folder, "ui/click.wav", NULL, synth_click());
    add_file(files, folder, "music/tune.wav", NULL, synth_tune());
    add_file(files, folder, "music/chase.wav", NULL, synth_chase());
    add_file(files, folder, "music/drums.wav", NULL, synth_chase_drums());
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        for (uint32_t take = 1; take <= TAKES; take++) {
            g_autofree char *name = g_strdup_printf("steps/%s_%u.wav", surfaces[i], take);
            add_file(files, folder, name, NULL, synth_footstep(surfaces[i], "boots", "dry", take));
        }
    }
    return files;
}

static bool are_all_new(const GArray *files, diagnostics *list) {
    for (guint i = 0; i < files->len; i++) {
        const char *path = g_array_index(files, starter_file, i).path;
        GStatBuf status;
        if (g_lstat(path, &status) == 0) {
            diagnose_error(list, (text_place){path, 0, 0},
                           "it exists, and init overwrites nothing: choose another folder");
            return false;
        }
    }
    return true;
}

static output_file *draft_file(const starter_file *file, diagnostics *list) {
    g_autoptr(output_file) draft = output_file_open(file->path, list);
    if (draft && file->text) {
        fputs(file->text, output_file_stream(draft));
    } else if (draft && !synth_write_wav(file->sound, output_file_stream(draft))) {
        diagnose_error(list, (text_place){file->path, 0, 0}, "cannot write it");
        return NULL;
    }
    return g_steal_pointer(&draft);
}

static void free_draft(void *draft) {
    output_file_free(draft);
}

bool starter_write(const char *folder, diagnostics *list) {
    g_autoptr(GArray) files = make_files(folder);
    if (!are_all_new(files, list)) {
        return false;
    }
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func(free_draft);
    for (guint i = 0; i < files->len; i++) {
        output_file *draft = draft_file(&g_array_index(files, starter_file, i), list);
        if (!draft) {
            return false;
        }
        g_ptr_array_add(drafts, draft);
    }
    return output_file_commit((output_file *const *)drafts->pdata, drafts->len, list);
}
