#include "source/notes.h"

#include <inttypes.h>

enum {
    MAX_LOOP_COMMENT_BYTES = 64
};

void notes_warn(source_notes *notes, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (notes->warning[0] != '\0') {
        g_strlcat(notes->warning, "; ", sizeof notes->warning);
    }
    g_strlcat(notes->warning, text, sizeof notes->warning);
}

void notes_set_loop(source_notes *notes, uint64_t start, uint64_t end) {
    notes->loop_start = (tagged_frames){true, start};
    notes->loop_end = (tagged_frames){true, end};
}

static tagged_frames *field_named(source_notes *notes, const char *name) {
    if (g_ascii_strncasecmp(name, "LOOP", 4) != 0) {
        return NULL;
    }
    name += name[4] == '_' || name[4] == '-' ? 5 : 4;
    if (g_ascii_strcasecmp(name, "START") == 0) {
        return &notes->loop_start;
    }
    if (g_ascii_strcasecmp(name, "LENGTH") == 0) {
        return &notes->loop_length;
    }
    return g_ascii_strcasecmp(name, "END") == 0 ? &notes->loop_end : NULL;
}

void notes_read_comment(source_notes *notes, const char *comment, size_t bytes) {
    g_autofree char *name = g_strndup(comment, MIN(bytes, MAX_LOOP_COMMENT_BYTES));
    char *value = name ? strchr(name, '=') : NULL;
    if (!value) {
        return;
    }
    *value++ = '\0';
    tagged_frames *field = field_named(notes, g_strstrip(name));
    if (!field || *g_strstrip(value) == '\0') {
        return;
    }
    guint64 frames = 0;
    if (g_ascii_string_to_unsigned(value, 10, 0, INT64_MAX, &frames, NULL)) {
        *field = (tagged_frames){true, frames};
    } else if (!notes->loop_is_unreadable) {
        g_autofree char *shown = g_strescape(value, NULL);
        notes_warn(notes, "its loop is ignored, because %s=%s is not a whole number of frames",
                   name, shown);
        notes->loop_is_unreadable = true;
    }
}

static uint64_t named_loop_end(const source_notes *notes, uint64_t frames) {
    if (notes->loop_length.is_set) {
        return notes->loop_start.frames + notes->loop_length.frames;
    }
    bool overshoots = notes->loop_end_may_overshoot && notes->loop_end.frames == frames + 1;
    return notes->loop_end.is_set && !overshoots ? notes->loop_end.frames : frames;
}

void notes_settle_loop(source_notes *notes, uint32_t frames, uint32_t *start, uint32_t *end) {
    *start = 0;
    *end = frames;
    if (notes->loop_is_unreadable) {
        return;
    }
    uint64_t named_start = notes->loop_start.frames;
    uint64_t named_end = named_loop_end(notes, frames);
    if (named_start >= frames || named_end > frames) {
        notes_warn(notes,
                   "its loop is ignored, because frames %" PRIu64 " to %" PRIu64
                   " lie outside its %u frames",
                   named_start, named_end, frames);
    } else if (named_start >= named_end) {
        notes_warn(notes,
                   "its loop is ignored, because frames %" PRIu64 " to %" PRIu64 " are empty",
                   named_start, named_end);
    } else {
        *start = (uint32_t)named_start;
        *end = (uint32_t)named_end;
    }
}
