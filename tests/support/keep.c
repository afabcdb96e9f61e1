#include "support/keep.h"

#include "portable/kept.h"
#include "scene/performer.h"
#include "support/unit.h"

/* An emulator would spend minutes on the few that are longer. */
#define MOST_FRAMES (20 * EAR_CLOCK_HZ)

/* Its name, which the caller frees, comes from its bytes, so what many tests share is kept once. */
static char *keep_bytes(const char *folder, const char *kind, const void *bytes, size_t length) {
    g_autofree char *digest = g_compute_checksum_for_data(G_CHECKSUM_MD5, bytes, length);
    char *name = g_strdup_printf("%s.%s", digest, kind);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        assert_true(g_file_set_contents(path, bytes, (gssize)length, NULL));
    }
    return name;
}

static char *keep_bank(const char *folder, const audio_bank *audio) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fileno(audio->file), FALSE, NULL);
    assert_non_null(file);
    return keep_bytes(folder, "bank", g_mapped_file_get_contents(file),
                      g_mapped_file_get_length(file));
}

static void append_command(GByteArray *bytes, const scene_command *command) {
    kept_command kept = {0};
    memcpy(kept.data, &command->data, sizeof kept.data);
    if (command->object.text) {
        g_strlcpy(kept.object, command->object.text, sizeof kept.object);
    }
    if (command->data.type == EAR_COMMAND_SIGNAL) {
        memcpy(kept.signal, command->data.data,
               MIN(command->data.data_bytes, sizeof kept.signal - 1));
    }
    g_byte_array_append(bytes, (const guint8 *)&kept, sizeof kept);
}

void keep_scene(const audio_bank *audio, const scene *script, render_options options,
                size_t frames) {
    const char *folder = g_getenv("EARSHOT_KEEP_SCENES");
    if (!folder || audio->tables.header->setups.count > 0) {
        return;
    }
    ear_config config = performer_config(script, MOST_FRAMES);
    kept_scene kept = {.frames = MIN(frames, MOST_FRAMES),
                       .seed = options.seed,
                       .io_delay_s = options.io_delay_s,
                       .commands = config.commands,
                       .objects = config.objects};
    g_autofree char *bank = keep_bank(folder, audio);
    g_strlcpy(kept.bank, bank, sizeof kept.bank);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)&kept, sizeof kept);
    for (guint i = 0; i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        /* A restore needs its file. */
        if (command->data.frame <= MOST_FRAMES && command->data.type != EAR_COMMAND_RESTORE) {
            append_command(bytes, command);
        }
    }
    g_free(keep_bytes(folder, "scene", bytes->data, bytes->len));
}
