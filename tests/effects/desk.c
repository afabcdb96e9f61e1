#include "effects/desk.h"

#include "support/render.h"

#include <math.h>
#include <string.h>

int desk_set_up(void **state) {
    void *box = NULL;
    int result = sandbox_set_up(&box);
    desk *d = g_new0(desk, 1);
    d->box = box;
    d->config = ear_default_config();
    d->arena.allocator = d->config.allocator;
    *state = d;
    return result;
}

int desk_tear_down(void **state) {
    g_autofree desk *d = *state;
    void *box = d->box;
    desk_close(d);
    return sandbox_tear_down(&box);
}

void desk_close(desk *d) {
    ear_mixer_destroy(d->mixer);
    ear_arena_free(&d->arena);
    if (d->bank.header) {
        ear_bank_close(&d->bank, &d->config.allocator);
    }
    d->mixer = NULL;
    d->bank.header = NULL;
}

static bool read_bytes(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    memcpy(into, (const char *)user + offset_bytes, bytes);
    return true;
}

static void load_clip(desk *d, sound clip) {
    int16_t *planes = EAR_NEW(&d->arena, int16_t, clip.frames * clip.channels);
    for (size_t i = 0; i < clip.frames * clip.channels; i++) {
        planes[i % clip.channels * clip.frames + i / clip.channels] =
            (int16_t)lrintf(clip.samples[i] * 32768);
    }
    d->exchange.samples[0] = planes;
    d->pins.units[0].is_ready = true;
}

void desk_open(desk *d, const char *buses, sound clip) {
    desk_close(d);
    sound_save(d->box, "clip.wav", clip);
    g_autofree char *yaml = g_strdup_printf("buses: {%s}\nevents: {clip: clip.wav}\n", buses);
    g_autofree char *bytes = NULL;
    assert_true(g_file_get_contents(build_bank(d->box, yaml), &bytes, NULL, NULL));
    assert_int_equal(
        ear_bank_open(&d->bank, &(ear_reader){bytes, read_bytes}, &d->config.allocator), EAR_OK);
    ear_exchange_init(&d->exchange, &d->arena, &d->bank);
    ear_pins_init(&d->pins, &d->arena, &d->exchange);
    load_clip(d, clip);
    d->mixer = ear_mixer_create(&d->arena, &d->pins, &d->config);
    d->frame = 0;
    d->out = sound_silence(d->box, 6 * SECOND, 2, EAR_CLOCK_HZ);
}

uint32_t desk_bus(const desk *d, const char *name) {
    uint32_t bus = 0;
    while (strcmp(ear_bank_text(&d->bank, d->bank.buses[bus].name), name) != 0) {
        assert_true(++bus < d->bank.header->buses.count);
    }
    return bus;
}

ear_voice_setup desk_setup(const desk *d, const char *bus, ear_tone tone) {
    return (ear_voice_setup){
        .first_frame = d->frame,
        .cursor = {.clip = d->bank.clips, .step = EAR_UNIT_STEP, .laps = EAR_ENDLESS_LAPS},
        .ramp_in_frame = -EAR_NEVER,
        .bus = desk_bus(d, bus),
        .tone = tone,
    };
}

ear_voice *desk_play(desk *d, const char *bus, ear_tone tone) {
    ear_voice_setup setup = desk_setup(d, bus, tone);
    ear_voice *voice = ear_voice_start(d->mixer, &setup);
    assert_non_null(voice);
    return voice;
}

sound desk_run(desk *d, size_t frames) {
    size_t first = (size_t)d->frame;
    for (size_t at = first; at < first + frames; at += STEP) {
        const float *planes[2];
        ear_mixer_finish_step(d->mixer, planes);
        assert_true(at + STEP <= d->out.frames);
        for (size_t i = 0; i < 2 * STEP; i++) {
            d->out.samples[2 * at + i] = planes[i % 2][i / 2];
        }
        d->frame += EAR_STEP_FRAMES;
    }
    return sound_part(d->out, first, (size_t)d->frame);
}

sound desk_so_far(const desk *d) {
    return sound_part(d->out, 0, (size_t)d->frame);
}

double desk_level(const desk *d, size_t channel) {
    return d->out.samples[2 * ((size_t)d->frame - 1) + channel];
}

ear_tone tone_of(float gain, float pan) {
    return (ear_tone){gain, pan, EAR_OPEN_LOWPASS_OCTAVES, EAR_OPEN_HIGHPASS_OCTAVES};
}

ear_tone tone_between(double highpass_hz, double lowpass_hz) {
    return (ear_tone){1, 0, lowpass_hz > 0 ? (float)log2(lowpass_hz) : EAR_OPEN_LOWPASS_OCTAVES,
                      highpass_hz > 0 ? (float)log2(highpass_hz) : EAR_OPEN_HIGHPASS_OCTAVES};
}

sound left_of(sandbox *box, sound stereo) {
    sound mono = sound_silence(box, stereo.frames, 1, stereo.rate_hz);
    for (size_t i = 0; i < stereo.frames; i++) {
        mono.samples[i] = stereo.samples[2 * i];
    }
    return mono;
}
