#include "scene/scene.h"

#include "common/order.h"
#include "common/text_file.h"
#include "import/shared/path_text.h"
#include "scene/check.h"
#include "text/syntax.h"

#include <string.h>

#define END_WORD "end"
#define MAX_LINES 1000000U

typedef struct scene_line {
    scene *script;
    diagnostics *list;
    const char *start;
    uint32_t number;
} scene_line;

static scene *scene_new(const char *path) {
    scene *script = g_new(scene, 1);
    *script = (scene){
        .commands = g_array_new(FALSE, FALSE, sizeof(scene_command)),
        .end_frame = EAR_NEVER,
        .labels = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(4096),
    };
    script->place.file = path ? g_string_chunk_insert(script->strings, path) : NULL;
    return script;
}

void scene_free(scene *script) {
    if (!script) {
        return;
    }
    g_array_unref(script->commands);
    g_hash_table_unref(script->labels);
    g_string_chunk_free(script->strings);
    g_free(script);
}

int64_t scene_last_frame(const scene *script) {
    guint count = script->commands->len;
    return count > 0 ? scene_command_at(script, count - 1)->data.frame : 0;
}

static text_place place_of(const scene_line *line, ear_slice part) {
    glong characters_before = g_utf8_strlen(line->start, part.start - line->start);
    return (text_place){line->script->place.file, line->number, (uint32_t)characters_before + 1};
}

static scene_word keep_word(const scene_line *line, ear_slice part) {
    if (part.length == 0) {
        return (scene_word){0};
    }
    g_autofree char *text = g_strndup(part.start, part.length);
    return (scene_word){g_string_chunk_insert_const(line->script->strings, text),
                        place_of(line, part)};
}

static scene_word keep_path(const scene_line *line, ear_slice part) {
    if (part.length == 0) {
        return (scene_word){0};
    }
    g_autofree char *written = g_strndup(part.start, part.length);
    g_autofree char *path = path_as_on_disk(g_strdelimit(written, "\\", '/'));
    return (scene_word){g_string_chunk_insert(line->script->strings, path), place_of(line, part)};
}

/* The bytes of the quoted word that begins the text, or 0. */
static size_t quoted_length(ear_slice text) {
    bool is_quote = text.start[0] == '"' || text.start[0] == '\'';
    const char *closing = is_quote ? memchr(text.start + 1, text.start[0], text.length - 1) : NULL;
    return closing ? (size_t)(closing - text.start) + 1 : 0;
}

/* A comment begins only where a word could, so that `note_c#4` is a name. */
static ear_slice without_comment(ear_slice text) {
    bool at_word_start = true;
    for (size_t at = 0; at < text.length;) {
        if (at_word_start && text.start[at] == '#') {
            return (ear_slice){text.start, at};
        }
        size_t quoted = at_word_start ? quoted_length(ear_slice_after(text, at)) : 0;
        size_t blank = ear_blank_length(ear_slice_after(text, at));
        at_word_start = blank > 0;
        at += MAX(quoted + blank, 1);
    }
    return text;
}

static bool is_command(ear_slice word) {
    return ear_find_command(word) != EAR_COMMAND_TYPE_COUNT || ear_slice_is(word, END_WORD);
}

/* After an error the time is 0, so that the rest of the line can still be checked. */
static ear_ticks take_time(const scene_line *line, ear_slice *rest) {
    text_place place = place_of(line, *rest);
    ear_slice after = *rest;
    ear_word word;
    ear_message why;
    if (!ear_take_word(&after, &word, &why) || word.key.length > 0 || is_command(word.value)) {
        diagnose_error(line->list, place, "a line begins with its time, as in: 1.5s play click");
        return 0;
    }
    ear_take_unit(&after, EAR_QUANTITY_SECONDS, &word);
    *rest = after;
    double seconds = 0;
    if (!ear_read_quantity(word.value, EAR_QUANTITY_SECONDS, &seconds, &why)) {
        diagnose_error(line->list, place, "%s", why.text);
    } else if (seconds < 0) {
        diagnose_error(line->list, place, "a scene starts at 0s, so a time cannot be negative");
    }
    return ear_ticks_of_seconds(MAX(seconds, 0));
}

static void read_end(const scene_line *line, ear_ticks ticks, ear_slice word, ear_slice rest) {
    scene *script = line->script;
    if (rest.length > 0) {
        diagnose_error(line->list, place_of(line, rest),
                       "'end' ends the scene and takes nothing after it; 'stop' ends a play");
    } else if (script->end_frame != EAR_NEVER) {
        diagnose_error(line->list, place_of(line, word), "the scene already ends at line %u",
                       script->end_place.line);
    } else {
        script->end_frame = ear_nearest_frame(ticks);
        script->end_place = place_of(line, word);
    }
}

static void reject_command_word(const scene_line *line, ear_slice word) {
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (ear_command_type type = 0; type < EAR_COMMAND_TYPE_COUNT; type++) {
        g_ptr_array_add(known, (void *)ear_command_kind_of(type)->word);
    }
    g_ptr_array_add(known, END_WORD);
    g_autofree char *name = g_strndup(word.start, (size_t)ear_quoted_length(word));
    diagnose_unknown(line->list, place_of(line, word), "command", name,
                     (const char *const *)known->pdata, known->len);
}

static void read_command(const scene_line *line, ear_ticks ticks, ear_slice text) {
    ear_parsed_command parsed;
    ear_message why;
    bool is_sound = ear_parse_command(text, &parsed, &why);
    scene_word label = keep_word(line, parsed.label);
    if (label.text && parsed.data.type == EAR_COMMAND_PLAY) {
        g_hash_table_add(line->script->labels, (void *)label.text);
    }
    if (!is_sound) {
        diagnose_error(line->list, place_of(line, parsed.fault), "%s", why.text);
        return;
    }
    scene_command command = {
        .data = parsed.data,
        .ticks = ticks,
        .place = place_of(line, text),
        .name = keep_word(line, parsed.name),
        .value = keep_word(line, parsed.value),
        .label = label,
        .bus = keep_word(line, parsed.bus),
        .object = keep_word(line, parsed.object),
        .file = keep_path(line, parsed.file),
    };
    command.data.data = parsed.data.data ? command.name.text : NULL; /* the line will not last */
    command.data.frame = ear_nearest_frame(ticks);
    g_array_append_val(line->script->commands, command);
}

static void read_line(const scene_line *line, size_t length) {
    ear_slice text = ear_slice_trim(without_comment((ear_slice){line->start, length}));
    if (text.length == 0) {
        return;
    }
    size_t errors_before = diagnostics_error_count(line->list);
    ear_ticks ticks = take_time(line, &text);
    bool is_timed = diagnostics_error_count(line->list) == errors_before;
    ear_slice rest = text;
    ear_word word = {.whole = text};
    ear_message ignored;
    if (rest.length > 0) {
        ear_take_word(&rest, &word, &ignored);
    }
    /* A line whose time is faulty gets no second error that only follows from the first. */
    if (ear_find_command(word.whole) != EAR_COMMAND_TYPE_COUNT || (is_timed && text.length == 0)) {
        read_command(line, ticks, text);
    } else if (is_timed && ear_slice_is(word.whole, END_WORD)) {
        read_end(line, ticks, word.whole, rest);
    } else if (is_timed) {
        reject_command_word(line, word.whole);
    }
}

static int compare_times(const void *left, const void *right) {
    const scene_command *a = left;
    const scene_command *b = right;
    return ORDER_OF(a->ticks, b->ticks);
}

static const char *next_line(const char *start) {
    start += strcspn(start, "\r\n");
    start += *start == '\r';
    return start + (*start == '\n');
}

static bool is_short_enough(const char *path, const char *text, diagnostics *list) {
    for (uint32_t count = 0; *text && count < MAX_LINES; count++) {
        text = next_line(text);
    }
    if (*text) {
        diagnose_error(list, (text_place){path, MAX_LINES + 1, 1},
                       "a scene has 1,000,000 lines at most");
    }
    return !*text;
}

scene *scene_read(const char *path, const ear_bank *bank, diagnostics *list) {
    size_t errors_before = diagnostics_error_count(list);
    g_autofree char *text = text_file_read(path, list);
    if (!text || !is_short_enough(path, text, list)) {
        return NULL;
    }
    g_autoptr(scene) script = scene_new(path);
    for (scene_line line = {script, list, text, 1}; *line.start && !diagnostics_are_full(list);
         line.number++) {
        read_line(&line, strcspn(line.start, "\r\n"));
        line.start = next_line(line.start);
    }
    bool is_sound = diagnostics_error_count(list) == errors_before;
    if (is_sound && script->commands->len == 0) {
        diagnose_warning(list, script->place, "the scene has no commands, so it is silent");
    }
    g_array_sort(script->commands, compare_times); /* it is stable, so ties stay in file order */
    scene_check(script, bank, list);
    return diagnostics_error_count(list) == errors_before ? g_steal_pointer(&script) : NULL;
}

static void add_at_start(scene *script, ear_command_type type, const char *name,
                         const char *value) {
    scene_command command = {.data = ear_default_command(type)};
    command.data.frame = 0;
    command.data.name = ear_id_of(name);
    command.data.value = ear_id_of(value);
    command.name.text = g_string_chunk_insert(script->strings, name);
    command.value.text = value ? g_string_chunk_insert(script->strings, value) : NULL;
    double number = 0;
    ear_message ignored;
    command.data.has_number =
        value && ear_read_quantity(ear_slice_of(value), EAR_QUANTITY_NUMBER, &number, &ignored);
    command.data.number = (float)CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT);
    g_array_append_val(script->commands, command);
}

scene *scene_of_event(const char *event, const char *const *settings, const ear_bank *bank,
                      diagnostics *list) {
    size_t errors_before = diagnostics_error_count(list);
    g_autoptr(scene) script = scene_new(NULL);
    for (; settings && *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        if (g_strv_length(parts) == 2) {
            add_at_start(script, EAR_COMMAND_SET, parts[0], parts[1]);
        } else {
            diagnose_error(list, script->place, "'%s' is not NAME=VALUE", *settings);
        }
    }
    add_at_start(script, EAR_COMMAND_PLAY, event, NULL);
    scene_check(script, bank, list);
    return diagnostics_error_count(list) == errors_before ? g_steal_pointer(&script) : NULL;
}
