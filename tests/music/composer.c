#include "music/composer.h"

static void save_swell(sandbox *box, const char *name, size_t frames) {
    sound edge = sound_steady(box, 1000, FLAT_LEVEL);
    sound_save(box, name,
               JOIN(box, faded(box, edge, 0, 1), sound_steady(box, frames - 2000, FLAT_LEVEL),
                    faded(box, edge, 1, 0)));
}

void save_pieces(sandbox *box) {
    save_swell(box, "swell.wav", 2 * BAR);
    save_swell(box, "blip.wav", BAR);
}

void write_timeline(sandbox *box, GRand *dice, cue cues[CUE_COUNT]) {
    g_autoptr(GString) yaml = g_string_new(one_in(dice, 2) ? "lead: 0.3s\ncues:\n" : "cues:\n");
    for (int i = 0; i < CUE_COUNT; i++) {
        cues[i] = (cue){roll(dice, 0, 38) * 1000, roll(dice, 0, 3) * roll(dice, 1, 9) * 1000};
        g_string_append_printf(yaml, "- {at: %df, length: %df, key: K%d}\n", cues[i].at,
                               cues[i].length, i);
    }
    sandbox_write(box, "t.yaml", yaml->str);
}

/* Each lasts whole beats, and starts and ends on silence, so any step in the sound is a click. */
static void append_piece(GString *yaml, GRand *dice) {
    static const char *const files[] = {
        "file: swell.wav",
        "file: swell.wav, timeline: t.yaml",
        "file: swell.wav, volume: -6dB",
        "file: swell.wav, stream: true, prefetch: 10ms",
        "file: blip.wav",
        "layers: [swell.wav, {file: blip.wav, pickup: 1beat}], bars: 1"};
    static const char *const lengths[] = {"", "", ", bars: 1", ", pickup: 1beat, bars: 1",
                                          ", pickup: 2beats, bars: 2"};
    const char *file = ANY_OF(dice, files);
    g_string_append_printf(yaml, "{%s%s%s}", file,
                           strstr(file, "bars") ? "" : ANY_OF(dice, lengths),
                           one_in(dice, 3) ? "" : ", loop: true");
}

static void append_rule(GString *yaml, GRand *dice) {
    static const char *const syncs[] = {"beat", "bar", "end"};
    static const char *const fades[] = {"", "", ", fade: 1beat", ", fade_out: 0.5s",
                                        ", fade_in: 30ms"};
    static const char *const positions[] = {"start", "start", "same", "resume"};
    static const char *const bridges[] = {"", "", "", ", via: blip.wav",
                                          ", via: {file: swell.wav, pickup: 1beat, bars: 1}"};
    const char *sync = ANY_OF(dice, syncs);
    const char *fade = ANY_OF(dice, fades);
    const char *position = ANY_OF(dice, positions);
    g_string_append_printf(yaml, "transition: {sync: %s%s, position: %s%s}", sync, fade, position,
                           ANY_OF(dice, bridges));
}

static void append_case(GString *yaml, GRand *dice, bool may_switch) {
    static const char *const lists[] = {"sequence", "shuffle", "cycle"};
    int kind = roll(dice, 0, may_switch ? 4 : 2);
    if (kind < 2) {
        append_piece(yaml, dice);
        return;
    }
    if (kind == 2) {
        g_string_append_printf(yaml, "{loop: true, %s: [", ANY_OF(dice, lists));
        append_piece(yaml, dice);
        g_string_append(yaml, ", ");
        append_piece(yaml, dice);
        g_string_append(yaml, "]}");
        return;
    }
    g_string_append(yaml, "{switch: t, cases: {p: ");
    append_case(yaml, dice, false);
    g_string_append(yaml, ", q: ");
    append_case(yaml, dice, false);
    g_string_append(yaml, "}, ");
    if (kind == 3) {
        append_rule(yaml, dice);
    }
    g_string_append_c(yaml, '}');
}

const char *random_music(sandbox *box, GRand *dice) {
    GString *yaml = g_string_new("volume: -12dB, switch: s, ");
    append_rule(yaml, dice);
    g_string_append(yaml, ", cases: {");
    for (const char *value = "xyz"; *value; value++) {
        g_string_append_printf(yaml, "%c: ", *value);
        append_case(yaml, dice, true);
        g_string_append(yaml, value[1] ? ", " : "}");
    }
    return sandbox_keep(box, g_string_free(yaml, FALSE));
}
