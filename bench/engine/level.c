/* The example level as a whole: logic, mixing, effects, reading, decoding, and writing the WAV. */
#include "scene/render.h"
#include "scene/wav.h"
#include "stage.h"

#include <glib/gstdio.h>

enum {
    ROUNDS = 5
};

void measure_level(void) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = audio_open(EXAMPLE_LEVEL, list, NULL, NULL);
    g_autoptr(scene) script =
        audio ? scene_read(EXAMPLE_LEVEL "/rpg.scene", &audio->tables, list) : NULL;
    g_autofree char *folder = make_scratch_folder();
    g_autofree char *wav_path = g_build_filename(folder, "level.wav", NULL);
    double percents[ROUNDS];
    double seconds = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        GStatBuf wav;
        double start_ns = thread_time_ns();
        if (!script || g_chdir(folder) != 0 ||
            !render_to_files(audio, script, (render_options){0}, wav_path, NULL, list) ||
            g_stat(wav_path, &wav) != 0) {
            g_error("cannot render the example level\n%s", diagnostics_text(list));
        }
        seconds = (double)(wav.st_size - WAV_HEADER_BYTES) / WAV_FRAME_BYTES / EAR_CLOCK_HZ;
        percents[round] = (thread_time_ns() - start_ns) / (seconds * 1e9) * 100;
    }
    g_print("The example level, %.0f s long, rendered on one thread\n", seconds);
    g_print("  %-58s %6.2f%% of a core\n", "with its reverb, streams and loading",
            median_of(percents, ROUNDS));
    remove_tree(folder);
}
