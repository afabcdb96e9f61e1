#include "faults/editions.h"

#include "playback/dice.h"
#include "support/render.h"

#define BUS "<|, bus: world|, bus: radio|, bus: voice>"
#define LIMIT                                                                                      \
    "<|, limit: 1|, limit: {count: 2, steal: <quietest|none>}|, limit: {count: 1, queue: 300ms}>"
#define TIMELINE "<|, timeline: cues.yaml|, timeline: tempos.yaml>"
#define SHAPE "<linear|power|smooth|decibels>"

static const char *const PROJECT[] = {
    "languages: <[en, de]|[de, en, fr]>\n"
    "settings: {voices: <2|4|6>, instances: <6|12>, memory: <500kB|800kB|2MB>, keep: <0s|300ms>}\n"
    "switches:\n"
    "  surface: {values: <[dirt, ice, mud]|[mud, ice, sand, dirt]>, default: dirt}\n"
    "  mood: {values: [calm, fight, idle]<|, default: calm>}\n"
    "parameters: {<|cold: {}, >heat: {glide: <0s|200ms>}}\n"
    "buses:\n"
    "<|  spare: {}\n>"
    "  hall: {effects: [<{reverb: {decay: 0.2s}}|{delay: 20ms}|{highpass: 200Hz}>]}\n"
    "  sfx: {volume: {heat: {0: -9dB, 1: 6dB}}" LIMIT "}\n"
    "  world: {parent: sfx<|, send: {hall: -9dB}>}\n"
    "  radio: {effects: [<{custom: invert}|compressor|{eq: {frequency: 3kHz, gain: 9dB}}>]" LIMIT
    "}\n"
    "  voice: {limit: {count: 1, queue: 1s<|, steal: oldest>}}\n"
    "  music: {duck: {by: voice}}\n"
    "snapshots: {menu: {music: {lowpass: 500Hz}, world: {volume: <off|-6dB>}}}\n"
    "groups: {level: [step, song, line.*, surface=ice]}\n"
    "signals: {menu.*: menu, hit: click}\n"
    "events:\n",

    "  click: {file: click.wav, id: 7<|, preload: true|, cooldown: 50ms>" LIMIT "}\n"
    "  step: {<random|shuffle|cycle>: 'steps/{surface}_*.wav', loading: on_reference, bus: world,\n"
    "    pitch: [-7st, 19st], distance: [1m, 20m]<|, limit: {count: 1, per: object}>}\n"
    "  line.*: {file: 'voice/{language}/*.wav', timeline: 'text/{language}.yaml', bus: voice}\n"
    "  hum: {file: hum.wav, loop: true, pitch: {heat: {0: -12st, 1: 12st}}, distance: [1m, 30m]" BUS
    "<|, doppler: true|, cone: {inside: 60deg, outside: 200deg, lowpass: 1kHz}>" LIMIT TIMELINE
    "}\n"
    "  wind: {file: wind.wav, stream: true, prefetch: <0s|200ms>, loop: true, from: <random|0s>,\n"
    "    fade_in: 30ms, fade_out: <0s|300ms>, fade_shape: " SHAPE ", pan: [-1, 1]" BUS "}\n"
    "  song: {file: <wind|song>.wav, stream: true, encode: vorbis, loop: <2|true>" TIMELINE BUS
    "}\n"
    "  chain: {sequence: [click.wav, {silence: 10ms}, {do: [set surface=ice, play click]},\n"
    "    {event: step}, {file: hum.wav, trim: [10f, <19f|900f>], loop: 3}], loop: <1|2|true>" BUS
    "}\n"
    "  chord: {layers: [{file: hum.wav, lowpass: 700Hz" BUS "}, {event: <click|song|line.hello>,\n"
    "    delay: [0s, 90ms]}], priority: <10|90>" LIMIT "}\n"
    "<|  birds: {scatter: steps/ice_*.wav, every: [30ms, 300ms], radius: 5m, distance: [1m, 9m]}\n>"
    "  beep: {source: <buzz|buzz|absent>" BUS "}\n"
    "  menu: {<|delay: 50ms, |bus: radio, >do: [<stop hum|stop bus=world on=global|play chord>,\n"
    "    snapshot menu <on|off>, <load step, unload step|seek song 0.1s|music score|report>]}\n"
    "  sting: {file: click.wav, sync: <beat|bar>}\n",

    "  score:\n"
    "    bus: music\n"
    "    tempo: <480|555>\n"
    "    switch: mood\n"
    "    transition: {sync: <now|beat|bar|end>, fade: <0s|80ms>, position: <start|same|resume>}\n"
    "<|    transitions: [{to: fight, sync: bar, via: {file: click.wav, bars: 1}}]\n>"
    "    cases:\n"
    "      calm: {<shuffle|sequence>: [{file: hum.wav, bars: 1" TIMELINE
    "}, wind.wav], loop: true}\n"
    "      fight: {bars: 2, <|pickup: 1beat, >loop: <2|true>, layers: [{file: song.wav, stream: "
    "true},\n"
    "        {file: wind.wav, volume: {heat: {0: off, 1: 0dB}}}]" TIMELINE "}\n"
    "<|      other: silence\n|      idle: {file: 'steps/{surface}_1.wav', loop: true}\n>",
};

static const char *const TEXTS[][2] = {
    {"cues.yaml",
     "lead: 50ms\ncues: [{at: 0s, length: open, key: A}, {at: 20ms, length: 0.3s, key: B},"
     "{at: 0.1s, key: C}]"},
    {"tempos.yaml", "tempo: [{at: 0s, bpm: 600, meter: 3/4}, {at: 1bar, bpm: 900, meter: 7/8}]\n"
                    "cues: [{at: 1beat, length: 2beats, key: D}]"},
    {"text/en.yaml", "cues: [{at: 0s, length: 50ms, key: hello}]"},
    {"text/de.yaml", "cues: [{at: 10ms, length: 1s, key: hallo}]"},
};

static const char *const SHORT_FILES[] = {
    "steps/dirt_1.wav",  "steps/dirt_2.wav",   "steps/ice_1.wav",    "steps/ice_2.wav",
    "steps/other_1.wav", "voice/en/hello.wav", "voice/de/hello.wav", "voice/en/bye.wav"};

/* Returns where the part ends. With a NULL `into` it only passes over it. */
static const char *choose_part(GString *into, const char *text, GRand *dice) {
    for (; *text && *text != '|' && *text != '>'; text++) {
        if (*text != '<') {
            if (into) {
                g_string_append_c(into, *text);
            }
            continue;
        }
        const char *chosen = text + 1;
        for (int count = 1; *text != '>'; count++) {
            chosen = one_in(dice, count) ? text + 1 : chosen;
            text = choose_part(NULL, text + 1, dice);
        }
        if (into) {
            choose_part(into, chosen, dice);
        }
    }
    return text;
}

char *choose_in(const char *text, GRand *dice) {
    GString *chosen = g_string_new(NULL);
    choose_part(chosen, text, dice);
    return g_string_free(chosen, FALSE);
}

static bool read_edition(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const edition *bank = user;
    editions *disk = bank->owner;
    size_t read = ++disk->reads;
    if (disk->longest_read_us > 0 && read % 8 == 0) {
        g_usleep(read * 7919 % disk->longest_read_us);
    }
    if ((read >= disk->first_failing_read && read <= disk->last_failing_read) ||
        (disk->is_flaky && read % 293 == 0) || offset_bytes + bytes > bank->length) {
        memset(into, 0x7F, bytes / 2);
        return false;
    }
    memcpy(into, bank->bytes + offset_bytes, bytes);
    return true;
}

ear_reader edition_reader(edition *bank) {
    return (ear_reader){bank, read_edition};
}

static uint32_t buzz(void *user, const ear_source_call *call, float *left,
                     G_GNUC_UNUSED float *right, uint32_t frames) {
    (void)user;
    uint32_t given = 0;
    for (; given < frames && call->frame + given < 9000; given++) {
        left[given] = (call->frame + given) % 100 < 50 ? 0.9F : -0.9F;
    }
    return given;
}

static void *create_inverter(void *user, const ear_effect_setting *settings, size_t count) {
    (void)settings;
    (void)count;
    return user;
}

static bool invert(void *state, float *left, float *right, uint32_t frames) {
    (void)state;
    for (uint32_t i = 0; i < frames; i++) {
        left[i] = -left[i];
        right[i] = -right[i];
    }
    return false;
}

static void add_plugins(game *g) {
    static const ear_source_type source = {.name = "buzz", .read = buzz};
    static const ear_effect_type effect = {
        .name = "invert", .user = "", .create = create_inverter, .process = invert};
    g->config.sources = &source;
    g->config.source_count = 1;
    g->config.effects = &effect;
    g->config.effect_count = 1;
}

static void write_sources(sandbox *box) {
    for (uint32_t i = 0; i < G_N_ELEMENTS(SHORT_FILES); i++) {
        sound_save(box, SHORT_FILES[i], sound_noise(box, 2000 + 900 * i, i));
    }
    sound_save(box, "click.wav", sound_noise(box, 480, 100));
    sound_save(box, "hum.wav", sound_tone(box, 2205, 100, 22050));
    sound_save(box, "wind.wav", sound_tone(box, 50000, 300, 48000));
    sound_save_looped(box, "song.wav", sound_tone(box, 44100, 440, 44100), 9000, 40000);
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        sandbox_write(box, TEXTS[i][0], TEXTS[i][1]);
    }
}

editions *editions_build(game *g, GRand *dice, int count) {
    editions *made = sandbox_keep(g->box, g_new0(editions, 1));
    g_autofree char *forms = g_strconcat(PROJECT[0], PROJECT[1], PROJECT[2], NULL);
    write_sources(g->box);
    for (; made->count < count; made->count++) {
        edition *bank = &made->banks[made->count];
        build_bank(g->box, sandbox_keep(g->box, choose_in(forms, dice)));
        bank->owner = made;
        bank->bytes = sandbox_read(g->box, "test.bank", &bank->length);
    }
    g->config.reader = edition_reader(&made->banks[0]);
    g->config.objects = 8;
    g->config.commands = 16;
    add_plugins(g);
    return made;
}
