/* A binary effect has no sizes to skip its elements by, so only its audio paths can be found. */
#include "import/angelica/game_text.h"
#include "import/angelica/gfx.h"
#include "source/file_range.h"

#include <string.h>

#define LENGTH_BYTES 4
#define EXTENSION_BYTES 4
#define MAX_PATH_BYTES 1024

static bool is_audio_path(const char *text, size_t length) {
    static const char *const extensions[] = {".wav", ".ogg", ".mp3"};
    bool is_audio = false;
    for (size_t i = 0; length > EXTENSION_BYTES && i < G_N_ELEMENTS(extensions); i++) {
        is_audio |= g_ascii_strncasecmp(text + length - EXTENSION_BYTES, extensions[i],
                                        EXTENSION_BYTES) == 0;
    }
    for (size_t i = 0; is_audio && i < length; i++) {
        is_audio = !g_ascii_iscntrl(text[i]);
    }
    return is_audio;
}

void gfx_recover_binary(game_files *game, gfx_effect *effect, GBytes *bytes) {
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    gfx_sound *sound = NULL;
    size_t last_end = 0;
    guint count = 0;
    for (size_t at = strlen("MOXB"); at + LENGTH_BYTES < size; at++) {
        size_t length = (size_t)unpack_number(data + at, LENGTH_BYTES, false);
        const char *text = (const char *)data + at + LENGTH_BYTES;
        if (length == 0 || length > MIN(MAX_PATH_BYTES, size - at - LENGTH_BYTES)) {
            continue;
        }
        size_t text_length = length - (text[length - 1] == '\0');
        if (is_audio_path(text, text_length)) {
            /* Paths with nothing between them are one element's alternatives. */
            sound = sound && at == last_end ? sound : gfx_add_sound(effect);
            g_autofree char *path = text_from_gbk(game, text, text_length);
            gfx_add_path(game, sound, path, 0);
            last_end = at + LENGTH_BYTES + length;
            at = last_end - 1;
            count++;
        }
    }
    g_autofree char *message = g_strdup_printf(
        "it is a binary effect: %u audio path%s recovered, without delays, volumes, "
        "distances or nested effects",
        count, count == 1 ? " was" : "s were");
    problem_add_named(game->problems, PROBLEM_RECOVERED, effect->file->location, effect->referrer,
                      message);
}
