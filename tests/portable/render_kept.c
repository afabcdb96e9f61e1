/* Renders the scenes that the tests have kept, whose names are on the lines of a file in their
 * folder, and prints the hashes of each. */
#include "portable/kept.h"
#include "portable/render.h"

#include <stdio.h>
#include <string.h>

/* Commands are sent this far ahead, so that each falls on its own frame. */
#define LEAD_FRAMES 2048
#define PATH_BYTES 1024

static const char *path_in(char path[PATH_BYTES], const char *folder, const char *name) {
    snprintf(path, PATH_BYTES, "%s/%s", folder, name);
    return path;
}

static bool perform(render *out, FILE *file, uint64_t frames) {
    for (kept_command kept; fread(&kept, sizeof kept, 1, file) == 1;) {
        ear_command_data command = {0};
        memcpy(&command, kept.data, sizeof kept.data);
        render_until(out, command.frame > LEAD_FRAMES ? (uint64_t)command.frame - LEAD_FRAMES : 0);
        command.object = kept.object[0] ? ear_named_object(out->engine, kept.object) : EAR_GLOBAL;
        command.data = kept.signal;
        if (ear_send(out->engine, &command, NULL) != EAR_OK) {
            return false;
        }
    }
    render_until(out, frames);
    return true;
}

static bool print_render(const char *folder, const char *name, FILE *file) {
    kept_scene scene;
    if (fread(&scene, sizeof scene, 1, file) != 1) {
        return false;
    }
    char path[PATH_BYTES];
    ear_config config = ear_default_config();
    config.seed = scene.seed;
    config.io_delay_s = scene.io_delay_s;
    config.commands = scene.commands;
    config.objects = scene.objects;
    render out = render_start(config, path_in(path, folder, scene.bank));
    bool is_done = out.engine && perform(&out, file, scene.frames);
    render_print(&out, name);
    ear_destroy(out.engine);
    return is_done;
}

int main(int argc, char **argv) {
    char path[PATH_BYTES];
    FILE *names = argc == 3 ? fopen(path_in(path, argv[1], argv[2]), "r") : NULL;
    if (!names) {
        fputs("Usage: render_kept FOLDER LIST\n", stderr);
        return 2;
    }
    int status = 0;
    for (char name[256]; fscanf(names, "%255s", name) == 1;) {
        FILE *file = fopen(path_in(path, argv[1], name), "rb");
        bool is_done = file && print_render(argv[1], name, file);
        if ((file && fclose(file) != 0) || !is_done) {
            fprintf(stderr, "%s cannot be played\n", path);
            status = 1;
        }
    }
    return fclose(names) == 0 ? status : 1;
}
