/* A timeline as the text of its file. Numbers are printed as integers, which no locale changes. */
#include "bank/tempo.h"
#include "engine/clock/utf8.h"
#include "engine/state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    CUE_DECIMALS = 6,
    /* Every later beat is counted from a tempo, so its error would grow. */
    TEMPO_DECIMALS = 10,
};

/* With no `text`, it only measures. */
typedef struct writer {
    char *text;
    size_t length;
} writer;

static void put_bytes(writer *out, const char *bytes, size_t count) {
    if (out->text) {
        memcpy(out->text + out->length, bytes, count);
    }
    out->length += count;
}

static void put(writer *out, const char *text) {
    put_bytes(out, text, strlen(text));
}

static void put_number(writer *out, const char *before, double number, int decimals) {
    long long scale = 1;
    for (int i = 0; i < decimals; i++) {
        scale *= 10;
    }
    long long scaled = llround(fabs(number) * (double)scale);
    char digits[48];
    int length = snprintf(digits, sizeof digits, "%s%lld.%0*lld", number < 0 ? "-" : "",
                          scaled / scale, decimals, scaled % scale);
    while (digits[length - 1] == '0') {
        length--;
    }
    put(out, before);
    put_bytes(out, digits, (size_t)length - (digits[length - 1] == '.'));
}

static void put_time(writer *out, const char *before, ear_ticks ticks, int decimals) {
    put_number(out, before, ear_seconds_of_ticks(ticks), decimals);
    put(out, "s");
}

/* What YAML forbids in a file, or takes for the end of a line. */
static bool needs_escape(uint32_t character) {
    return character < 0x20 || (character >= 0x7F && character <= 0x9F) || character == 0x2028 ||
           character == 0x2029 || character == 0xFEFF || character == 0xFFFE || character == 0xFFFF;
}

static void put_quoted(writer *out, const char *before, const char *text) {
    if (!*text) {
        return;
    }
    put(out, before);
    put(out, "\"");
    for (size_t bytes = 0; *text; text += bytes > 0 ? bytes : 1) {
        uint32_t character = 0;
        bytes = ear_read_utf8(text, &character);
        if (bytes == 0 || needs_escape(character)) {
            char escape[16];
            snprintf(escape, sizeof escape, "\\u%04X", bytes > 0 ? (unsigned)character : 0xFFFDU);
            put(out, escape);
        } else {
            put(out, character == '"' || character == '\\' ? "\\" : "");
            put_bytes(out, text, bytes);
        }
    }
    put(out, "\"");
}

/* A meter is named only where it begins, since naming one begins a bar. */
static void put_tempos(writer *out, ear_tempo_map map) {
    put(out, map.count > 0 ? "tempo:\n" : "");
    for (uint32_t i = 0; i < map.count; i++) {
        const ear_bank_tempo *tempo = &map.tempos[i];
        put_time(out, "  - {at: ", tempo->at_ticks, TEMPO_DECIMALS);
        put_number(out, ", bpm: ", ear_bpm_of(tempo), TEMPO_DECIMALS);
        if (i == 0 || tempo->bar_beat != tempo[-1].bar_beat ||
            tempo->beats_per_bar != tempo[-1].beats_per_bar ||
            tempo->beat_unit != tempo[-1].beat_unit) {
            put_number(out, ", meter: ", tempo->beats_per_bar, 0);
            put_number(out, "/", tempo->beat_unit, 0);
        }
        put(out, "}\n");
    }
}

static void put_cue(writer *out, const ear_engine *engine, const ear_bank_cue *cue) {
    put_time(out, "  - {at: ", cue->at_ticks, CUE_DECIMALS);
    if (cue->length_ticks == EAR_OPEN_CUE) {
        put(out, ", length: open");
    } else if (cue->length_ticks > 0) {
        put_time(out, ", length: ", cue->length_ticks, CUE_DECIMALS);
    }
    put_quoted(out, ", key: ", ear_clock_text(engine, cue->key));
    put_quoted(out, ", data: ", ear_clock_text(engine, cue->data));
    put(out, "}\n");
}

/* Returns its size. */
static size_t write_timeline(const ear_engine *engine, uint32_t timeline, writer out) {
    ear_ticks lead_ticks = engine->bank.timelines[timeline].lead_ticks;
    ear_cue_list list = ear_cues_of(engine, timeline);
    put_tempos(&out, ear_tempo_map_of(&engine->bank, timeline));
    if (lead_ticks > 0) {
        put_time(&out, "lead: ", lead_ticks, CUE_DECIMALS);
        put(&out, "\n");
    }
    put(&out, list.count > 0 ? "cues:\n" : "cues: []\n");
    for (uint32_t i = 0; i < list.count; i++) {
        put_cue(&out, engine, &list.cues[i]);
    }
    put_bytes(&out, "", 1);
    return out.length;
}

/* A recording is mostly saved when its song is over. */
static ear_result find_timeline(ear_engine *engine, ear_instance play, uint32_t *timeline) {
    ear_result result = ear_clock_timeline(engine, play, timeline);
    for (uint32_t i = 0; result != EAR_OK && i < engine->bank.header->timelines.count; i++) {
        if (play.bits != 0 && engine->clock.cues.books[i].recorder.bits == play.bits) {
            *timeline = i;
            result = EAR_OK;
        }
    }
    return result;
}

ear_result ear_get_timeline_text(ear_engine *engine, ear_instance play, char *text, size_t capacity,
                                 size_t *bytes) {
    if (!engine || !bytes || (!text && capacity > 0)) {
        return EAR_ERROR_ARGUMENT;
    }
    uint32_t timeline = EAR_NONE;
    ear_mutex_lock(engine->mutex);
    ear_result result = find_timeline(engine, play, &timeline);
    *bytes = result == EAR_OK ? write_timeline(engine, timeline, (writer){0}) : 0;
    if (*bytes > capacity) {
        result = EAR_ERROR_FULL;
    } else if (result == EAR_OK) {
        write_timeline(engine, timeline, (writer){.text = text});
    }
    ear_mutex_unlock(engine->mutex);
    return result;
}
