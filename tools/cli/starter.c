#include "cli/starter.h"

#include "cli/synth.h"
#include "common/output_file.h"

#include <glib/gstdio.h>

#define TAKES 3

static const char PROJECT_TEXT[] =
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
    "    fade_out: 2s            # when it is stopped\n";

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

typedef struct starter {
    const char *folder;
    diagnostics *list;
    GPtrArray *drafts; /* output_file * */
    bool has_failed;
} starter;

static void free_draft(void *file) {
    output_file_free(file);
}

/* NULL once anything has failed. */
static FILE *begin_file(starter *project, const char *name) {
    if (project->has_failed) {
        return NULL;
    }
    g_autofree char *path = g_build_filename(project->folder, name, NULL);
    GStatBuf status;
    output_file *file = NULL;
    if (g_lstat(path, &status) == 0) {
        diagnose_error(project->list, (text_place){path, 0, 0},
                       "it exists, and init overwrites nothing: choose another folder");
    } else {
        file = output_file_open(path, project->list);
    }
    project->has_failed = !file;
    g_ptr_array_add(project->drafts, file);
    return file ? output_file_stream(file) : NULL;
}

static void add_text(starter *project, const char *name, const char *text) {
    FILE *to = begin_file(project, name);
    if (to) {
        fputs(text, to);
    }
}

static void add_sound(starter *project, const char *name, synth_sound *sound) {
    FILE *to = begin_file(project, name);
    if (to && !synth_write_wav(sound, to)) {
        diagnose_error(project->list, (text_place){project->folder, 0, 0}, "cannot write %s", name);
        project->has_failed = true;
    }
    g_free(sound);
}

bool starter_write(const char *folder, diagnostics *list) {
    static const char *const surfaces[] = {"grass", "gravel", "wood"};
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func(free_draft);
    starter project = {folder, list, drafts, false};
    add_text(&project, "earshot.yaml", PROJECT_TEXT);
    add_text(&project, STARTER_SCENE, SCENE_TEXT);
    add_sound(&project, "ui/click.wav", synth_click());
    add_sound(&project, "music/tune.wav", synth_tune());
    for (size_t i = 0; i < G_N_ELEMENTS(surfaces); i++) {
        for (uint32_t take = 1; take <= TAKES; take++) {
            g_autofree char *name = g_strdup_printf("steps/%s_%u.wav", surfaces[i], take);
            add_sound(&project, name, synth_footstep(surfaces[i], "boots", "dry", take));
        }
    }
    return !project.has_failed &&
           output_file_commit((output_file *const *)drafts->pdata, drafts->len, list);
}
