#include "project/commands.h"

#include "project/command_names.h"
#include "project/values.h"

#include <string.h>

model_node *new_do_node(event_reading *reading, const doc_value *lines) {
    project_reader *reader = reading->reader;
    if (doc_item_count(lines) == 0) {
        diagnose_error(reader->list, lines->place,
                       "'do' takes a command, or a list of one or more");
        return faulty_node(reading, lines->place);
    }
    if (!spend_nodes(reader, doc_item_count(lines), lines->place)) {
        return faulty_node(reading, lines->place);
    }
    model_node *node = new_node(reading, MODEL_DO, lines->place);
    node->commands = g_hash_table_lookup(reader->command_lists, lines);
    if (!node->commands) {
        node->commands = arena_array(reader->model->storage, sizeof(model_command));
        g_hash_table_insert(reader->command_lists, (void *)lines, node->commands);
    }
    known_event *event = reading->event;
    event->acts = event->acts ? event->acts : arena_list(reader->scratch);
    g_ptr_array_add(event->acts, node);
    return node;
}

/* Whether YAML has cut an option in two at a comma, so that the next item is its tail. */
static bool is_cut_at_comma(const doc_value *lines, guint index) {
    if (!lines->in_brackets || index + 1 >= doc_count(lines)) {
        return false;
    }
    const doc_value *line = doc_item(lines, index);
    const doc_value *next = doc_item(lines, index + 1);
    const char *option = strrchr(line->text, '=');
    bool touches =
        next->place.line == line->place.line && next->place.column == line->end_column + 1;
    ear_parsed_command parsed;
    ear_message why;
    return option && *next->text &&
           (g_ascii_isdigit(*next->text) || (touches && !strchr(option, ' '))) &&
           !ear_parse_command(ear_slice_of(next->text), &parsed, &why);
}

static bool parse_line(project_reader *reader, command_line *line) {
    const doc_value *value = line->value;
    if (!expect_text(reader, value, "a command, such as `play click`")) {
        return false;
    }
    const char *line_end = strchr(value->text, '\n');
    if (line_end && line_end[strspn(line_end, " \n")] != '\0') {
        diagnose_error(reader->list, value->place, "give each command its own item in a list");
        return false;
    }
    ear_message why;
    if (!ear_parse_command((ear_slice){value->text, strcspn(value->text, "\n")}, &line->parsed,
                           &why)) {
        diagnose_error(reader->list, place_in_line(line, line->parsed.fault), "%s", why.text);
        return false;
    }
    return true;
}

static void parse_lines(project_reader *reader, const doc_value *lines, GArray *parsed) {
    for (guint i = 0; i < doc_item_count(lines); i++) {
        command_line line = {doc_item(lines, i),
                             .commands = g_hash_table_lookup(reader->command_lists, lines)};
        if (is_cut_at_comma(lines, i)) {
            diagnose_error(reader->list, line.value->place,
                           "a command that holds a comma needs quotes inside [ ], as in \"%s,%s\"",
                           line.value->text, doc_item(lines, i + 1)->text);
            i++;
        } else if (parse_line(reader, &line)) {
            g_array_append_val(parsed, line);
        }
    }
}

static const char *keep_as_name(project_reader *reader, const ear_parsed_command *parsed) {
    if (parsed->data.type != EAR_COMMAND_PLAY || parsed->label.length == 0) {
        return NULL;
    }
    g_autofree char *name = g_strndup(parsed->label.start, parsed->label.length);
    return arena_text(reader->model->storage, name);
}

void read_commands(project_reader *reader) {
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(command_line));
    GHashTableIter lists;
    g_hash_table_iter_init(&lists, reader->command_lists);
    for (void *list = NULL; g_hash_table_iter_next(&lists, &list, NULL);) {
        parse_lines(reader, list, lines);
    }
    g_autoptr(GHashTable) labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < lines->len; i++) {
        const ear_parsed_command *parsed = &g_array_index(lines, command_line, i).parsed;
        if (parsed->data.type == EAR_COMMAND_PLAY && parsed->label.length > 0) {
            g_hash_table_add(labels, g_strndup(parsed->label.start, parsed->label.length));
        }
    }
    for (guint i = 0; i < lines->len; i++) {
        const command_line *line = &g_array_index(lines, command_line, i);
        model_command command;
        if (resolve_command(reader, line, labels, &command)) {
            command.as_name = keep_as_name(reader, &line->parsed);
            g_array_append_val(line->commands, command);
        }
    }
}
