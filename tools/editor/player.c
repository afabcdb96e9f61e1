/* A reader must work until ear_destroy, which would keep every bank of a long session on disk.
 * Given a path, the engine closes each file when its last sound ends. These files have no name, so
 * the path is that of one descriptor, which is pointed at each in turn. */
#include "editor/player.h"

#include <fcntl.h>
#include <unistd.h>

static ear_result start(bank_player *player, int bank) {
    player->descriptor = fcntl(bank, F_DUPFD_CLOEXEC, 0);
    if (player->descriptor < 0) {
        return EAR_ERROR_READ;
    }
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", player->descriptor);
    ear_config config = ear_default_config();
    config.bank_path = path;
    config.seed = g_random_int();
    config.sources = player->source;
    config.source_count = player->source ? 1 : 0;
    ear_result result = ear_create(&config, &player->engine);
    if (result != EAR_OK) {
        close(player->descriptor);
    }
    return result;
}

static ear_result reload(bank_player *player, int bank) {
    return dup2(bank, player->descriptor) < 0 ? EAR_ERROR_READ
                                              : ear_reload_bank(player->engine, NULL);
}

bool player_take(bank_player *player, const audio_bank *audio, diagnostics *list) {
    int bank = fileno(audio->file);
    ear_result result = player->engine ? reload(player, bank) : start(player, bank);
    if (result != EAR_OK) {
        diagnose_error(list, (text_place){audio->path, 0, 0}, "the engine cannot play it: %s",
                       ear_result_text(result));
    }
    return result == EAR_OK;
}

void player_clear(bank_player *player) {
    if (player->engine) {
        ear_destroy(player->engine);
        close(player->descriptor);
    }
    *player = (bank_player){0};
}
