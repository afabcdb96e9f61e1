/* Writes the audio of the project in scene/ into a folder. It runs on the building machine only. */
#include "support/sound.h"
#include "synth/speech.h"

/* The samples are taken as they are, so another rate is another pitch. */
static void save(sandbox *box, const char *name, synth_sound *made, uint32_t rate_hz) {
    sandbox_keep(box, made);
    sound_save(box, name, (sound){made->samples, made->frames, made->channels, rate_hz});
}

/* Every sample is at one end of the range or the other. */
static void save_harsh(sandbox *box, const char *name, uint32_t channels, uint32_t rate_hz) {
    sound audio = sound_noise(box, 24000, channels);
    for (size_t i = 0; i < audio.frames * audio.channels; i++) {
        audio.samples[i] = audio.samples[i] < 0 ? -1 : 1;
    }
    sound_save(box, name, (sound){audio.samples, audio.frames, channels, rate_hz});
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: make_media FOLDER\n", stderr);
        return 2;
    }
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func(g_free);
    sandbox *box = &(sandbox){argv[1], owned};
    const char *shoe = synth_shoe_name(0);
    const char *weather = synth_weather_name(0);
    save(box, "step_grass_1.wav", synth_footstep("grass", shoe, weather, 1), 44100);
    save(box, "step_grass_2.wav", synth_footstep("grass", shoe, weather, 2), 48000);
    save(box, "step_wood_1.wav", synth_footstep("wood", shoe, weather, 1), 22050);
    save(box, "step_wood_2.wav", synth_footstep("wood", shoe, weather, 2), 96000);
    save(box, "bird_1.wav", synth_bird(1), 32000);
    save(box, "bird_2.wav", synth_bird(2), 48000);
    save(box, "engine.wav", synth_engine(2400), 44100);
    save(box, "speech.wav", synth_speech("Who goes there?", 0.6, (synth_speaker){120, 1, 0.2, 0.1}),
         48000);
    save(box, "tune.wav", synth_tune(), 48000);
    save(box, "wind.wav", synth_wind(), 44100);
    save_harsh(box, "harsh_mono.wav", 1, 48000);
    save_harsh(box, "harsh_stereo.wav", 2, 44100);
    return 0;
}
