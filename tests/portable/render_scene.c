/* Renders a scene of text commands in three ways, and prints the hashes of each. It fails if
 * the vector kernels and plain C disagree. */
#include "portable/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line that starts with a time such as `4800f` is a command. The rest are comments. */
static bool perform(render *out, FILE *scene) {
    for (char line[256]; fgets(line, sizeof line, scene);) {
        char *unit = NULL;
        uint64_t frame = strtoull(line, &unit, 10);
        if (*unit != 'f') {
            continue;
        }
        render_until(out, frame);
        line[strcspn(line, "\r\n")] = '\0';
        if (ear_command(out->engine, unit + 1) != EAR_OK) {
            char why[256];
            ear_command_error(out->engine, why, sizeof why);
            fprintf(stderr, "%s: %s\n", line, why);
            return false;
        }
    }
    return true;
}

/* Returns the hash of the sound, or 0 on failure. */
static uint64_t print_render(const char *bank_path, FILE *scene, uint32_t rate_hz, ear_simd simd) {
    ear_config config = ear_default_config();
    config.pull_rate_hz = rate_hz;
    config.simd = simd;
    config.seed = 7;
    render out = render_start(config, bank_path);
    rewind(scene);
    bool is_done = out.engine && perform(&out, scene);
    render_print(&out, simd == EAR_SIMD_NONE ? "plain C" : "vectors");
    ear_destroy(out.engine);
    return is_done ? out.sound_hash : 0;
}

int main(int argc, char **argv) {
    FILE *scene = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!scene) {
        fputs("Usage: render_scene BANK SCENE\n", stderr);
        return 2;
    }
    uint64_t plain = print_render(argv[1], scene, 48000, EAR_SIMD_NONE);
    bool is_done = plain != 0 && print_render(argv[1], scene, 48000, EAR_SIMD_BEST) == plain &&
                   print_render(argv[1], scene, 44100, EAR_SIMD_BEST) != 0;
    return fclose(scene) == 0 && is_done ? 0 : 1;
}
