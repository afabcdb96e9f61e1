#include "text/parse.h"

#include "text/syntax.h"

#include <string.h>

typedef struct parser {
    ear_reading reading;
    ear_command_type type;
    const ear_field *fields;
    const ear_field *next_argument;
    bool is_given[EAR_FIELD_COUNT];
} parser;

/* Whether the word in hand is a number and the last bare word, and a later argument needs it. That
 * is how `seek on=hero 2 s` does without its TARGET. */
static bool is_needed_later(const parser *state) {
    ear_field later = state->next_argument[1];
    if (!ear_is_argument(later) || ear_syntax_of(later)->is_optional) {
        return false;
    }
    ear_slice rest = state->reading.rest;
    ear_word word = state->reading.word;
    ear_take_unit(&rest, EAR_QUANTITY_SECONDS, &word);
    bool is_number = strchr("+-.0123456789", word.value.start[0]) != NULL;
    for (ear_message ignored; rest.length > 0 && ear_take_word(&rest, &word, &ignored);) {
        if (word.key.length == 0) {
            return false;
        }
    }
    return is_number;
}

static ear_field take_argument(parser *state) {
    const ear_syntax *syntax = ear_syntax_of(*state->next_argument);
    bool is_pair = state->reading.word.key.length > 0;
    if (!ear_is_argument(*state->next_argument) ||
        (syntax->form != EAR_FORM_EITHER && is_pair != (syntax->form == EAR_FORM_PAIR))) {
        return EAR_FIELD_NONE;
    }
    if (syntax->is_optional && is_needed_later(state)) {
        state->next_argument++;
    }
    return *state->next_argument++;
}

static ear_field find_option(const parser *state) {
    const ear_word *word = &state->reading.word;
    bool is_pair = word->key.length > 0;
    const ear_field *field = state->fields;
    for (; *field != EAR_FIELD_NONE; field++) {
        const ear_syntax *syntax = ear_syntax_of(*field);
        if (syntax->key && ear_slice_is(is_pair ? word->key : word->value, syntax->key) &&
            (is_pair || syntax->form == EAR_FORM_FLAG)) {
            break;
        }
    }
    return *field;
}

static bool read_field(parser *state) {
    ear_reading *reading = &state->reading;
    if (!ear_read_word(reading)) {
        return false;
    }
    ear_field field = take_argument(state);
    field = field != EAR_FIELD_NONE ? field : find_option(state);
    if (field == EAR_FIELD_NONE) {
        ear_message usage = ear_usage_of(state->type);
        return ear_fail(reading->why, "'%.*s' does not belong here: write %s",
                        EAR_QUOTE(reading->word.whole), usage.text);
    }
    if (state->is_given[field]) {
        return ear_fail(reading->why, "'%s' is given twice", ear_syntax_of(field)->key);
    }
    state->is_given[field] = true;
    return ear_syntax_of(field)->read(reading);
}

static bool check_target(const ear_parsed_command *parsed, ear_message *why) {
    if (parsed->name.length > 0 && parsed->bus.length > 0) {
        return ear_fail(why, "the target is a name or bus=BUS, not both");
    }
    return parsed->name.length > 0 || parsed->bus.length > 0 || parsed->object.length > 0 ||
           ear_fail(why, "TARGET is missing: give an event, an 'as' name, bus=BUS or on=OBJECT "
                         "(bus=master means everything)");
}

static bool check_whole(const parser *state) {
    const ear_reading *reading = &state->reading;
    for (const ear_field *left = state->next_argument; ear_is_argument(*left); left++) {
        if (!ear_syntax_of(*left)->is_optional) {
            ear_message usage = ear_usage_of(state->type);
            return ear_fail(reading->why, "%s is missing: write %s", ear_syntax_of(*left)->usage,
                            usage.text);
        }
    }
    if (state->type == EAR_COMMAND_REMOVE && reading->parsed->on_global) {
        return ear_fail(reading->why, "the global object cannot be removed");
    }
    return state->fields[0] != EAR_FIELD_TARGET || check_target(reading->parsed, reading->why);
}

static bool read_type(parser *state) {
    ear_reading *reading = &state->reading;
    if (reading->rest.length == 0) {
        return ear_fail(reading->why, "the command is missing");
    }
    if (!ear_take_word(&reading->rest, &reading->word, reading->why)) {
        return false;
    }
    state->type = ear_find_command(reading->word.whole);
    return state->type != EAR_COMMAND_TYPE_COUNT ||
           ear_fail(reading->why, "unknown command '%.*s'", EAR_QUOTE(reading->word.whole));
}

bool ear_parse_command(ear_slice text, ear_parsed_command *parsed, ear_message *why) {
    text = ear_slice_trim(text);
    *parsed = (ear_parsed_command){.fault = text};
    parser state = {.reading = {.rest = text, .parsed = parsed, .why = why}};
    if (!read_type(&state)) {
        return false;
    }
    state.fields = ear_command_kind_of(state.type)->fields;
    state.next_argument = state.fields;
    parsed->data = ear_default_command(state.type);
    while (state.reading.rest.length > 0) {
        if (!read_field(&state)) {
            return false;
        }
    }
    parsed->fault = text;
    return check_whole(&state);
}
