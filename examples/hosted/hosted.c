/* Earshot as a guest, in a game that has its own SDL2 device and reads from its own pack file. */
#include "pack.h"
#include "walk.h"

#include <earshot/earshot.h>

#define FRAME_MS 16
#define BLOCK_FRAMES 512

typedef struct game {
    packed_file bank;
    SDL_AudioDeviceID device;
    ear_engine *audio;
} game;

/* On Earshot's loader thread, so it may block. */
static bool read_bank(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    return pack_read(user, offset_bytes, into, bytes);
}

/* On SDL's audio thread. The game could add sound of its own to the block, such as a film's. */
static void fill_block(void *user, Uint8 *block, int bytes) {
    const game *self = user;
    ear_pull(self->audio, (float *)block, (size_t)bytes / (2 * sizeof(float)));
}

static bool start_audio(game *self) {
    SDL_AudioSpec wanted = {.freq = 48000,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BLOCK_FRAMES,
                            .callback = fill_block,
                            .userdata = self};
    SDL_AudioSpec given;
    self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, &given, SDL_AUDIO_ALLOW_FREQUENCY_CHANGE);
    if (self->device == 0) {
        return false;
    }
    ear_config config = ear_default_config();
    config.output = EAR_OUTPUT_PULL;
    config.pull_rate_hz = (uint32_t)given.freq;
    config.reader = (ear_reader){&self->bank, read_bank};
    ear_result result = ear_create(&config, &self->audio);
    if (result != EAR_OK) {
        SDL_SetError("%s", ear_result_text(result));
        return false;
    }
    SDL_PauseAudioDevice(self->device, 0); /* only now that there is an engine to pull from */
    return true;
}

/* The order matters: the device uses the engine, and the engine uses the pack. */
static void stop_audio(game *self) {
    SDL_CloseAudioDevice(self->device);
    ear_destroy(self->audio);
    pack_close(&self->bank);
}

/* Runs the game's frames until that notice comes. False if it is bad news. */
static bool run_until(ear_engine *audio, ear_notice_type awaited) {
    for (;; SDL_Delay(FRAME_MS)) {
        ear_update(audio);
        for (ear_notice notice; ear_poll(audio, &notice);) {
            if (notice.type == EAR_NOTICE_REFUSED) {
                SDL_SetError("refused: %s", ear_reason_name(notice.reason));
                return false;
            }
            if (notice.type == awaited) {
                return true;
            }
        }
    }
}

static bool walk(ear_engine *audio) {
    const ear_id path[] = {SURFACE_GRASS, SURFACE_GRAVEL, SURFACE_WOOD};
    ear_load(audio, EVENT_FOOTSTEP);
    bool is_well = run_until(audio, EAR_NOTICE_LOADED);
    for (size_t step = 0; is_well && step < SDL_arraysize(path); step++) {
        ear_set_switch(audio, EAR_GLOBAL, SURFACE, path[step]);
        ear_play(audio, EVENT_FOOTSTEP, EAR_GLOBAL);
        is_well = run_until(audio, EAR_NOTICE_END);
    }
    /* What has been mixed is still on its way to the speakers. */
    int64_t last_frame = ear_get_stats(audio).frame + 4800;
    while (ear_get_stats(audio).frame < last_frame) {
        SDL_Delay(FRAME_MS);
    }
    return is_well;
}

int main(int argc, char **argv) {
    game self = {0};
    bool is_well = SDL_Init(SDL_INIT_AUDIO) == 0 &&
                   pack_open(&self.bank, argc > 1 ? argv[1] : PACK_PATH, "walk/walk.bank");
    if (is_well) {
        is_well = start_audio(&self) && walk(self.audio);
        stop_audio(&self);
    }
    if (!is_well) {
        SDL_Log("%s", SDL_GetError());
    }
    SDL_Quit();
    return is_well ? 0 : 1;
}
