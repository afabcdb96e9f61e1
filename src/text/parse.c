#include "text/parse.h"

#include "text/syntax.h"

#include <string.h>

typedef struct parser {
    const ear_syntax *syntax;
    ear_slice rest;
    const ear_field *const *next_argument;
    bool option_given[EAR_MAX_OPTIONS];
    ear_parsed_command *parsed;
    ear_message *why;
} parser;

static bool store(parser *state, const ear_field *field, ear_word word) {
    if (field->store_word) {
        return field->store_word(&word, state->parsed, state->why);
    }
    if (!field->store_amount) {
        return ear_fail(state->why, "'%s=' on '%s' is not supported by this version", field->key,
                        state->syntax->word);
    }
    double amount = 0;
    ear_take_unit(&state->rest, field->quantity, &word);
    state->parsed->fault = word.value;
    return ear_read_quantity(word.value, field->quantity, &amount, state->why) &&
           field->store_amount(amount, state->parsed, state->why);
}

/* Whether the word is a number and the last bare word, and a later argument needs it. That is
 * how `seek on=hero 2 s` does without its TARGET. */
static bool is_needed_later(const parser *state, ear_word word) {
    const ear_field *later = state->next_argument[1];
    if (!later || later->optional) {
        return false;
    }
    ear_slice rest = state->rest;
    ear_take_unit(&rest, later->quantity, &word);
    bool is_number = strchr("+-.0123456789", word.value.start[0]) != NULL;
    for (ear_message ignored; rest.length > 0 && ear_take_word(&rest, &word, &ignored);) {
        if (word.key.length == 0) {
            return false;
        }
    }
    return is_number;
}

static const ear_field *take_argument(parser *state, ear_word word) {
    const ear_field *field = *state->next_argument;
    bool is_pair = word.key.length > 0;
    if (!field || (field->form != EAR_FORM_EITHER && is_pair != (field->form == EAR_FORM_PAIR))) {
        return NULL;
    }
    if (field->optional && is_needed_later(state, word)) {
        state->next_argument++;
    }
    return *state->next_argument++;
}

static bool read_option(parser *state, ear_word word) {
    bool is_pair = word.key.length > 0;
    for (size_t i = 0; state->syntax->options[i]; i++) {
        const ear_field *field = state->syntax->options[i];
        if (!ear_slice_is(is_pair ? word.key : word.value, field->key) ||
            (!is_pair && field->form != EAR_FORM_FLAG)) {
            continue;
        }
        if (state->option_given[i]) {
            return ear_fail(state->why, "'%s' is given twice", field->key);
        }
        state->option_given[i] = true;
        return store(state, field, word);
    }
    return ear_fail(state->why, "'%.*s' does not belong here: write %s", EAR_QUOTE(word.whole),
                    state->syntax->usage);
}

static bool read_word(parser *state) {
    ear_word word;
    bool taken = ear_take_word(&state->rest, &word, state->why);
    state->parsed->fault = word.whole;
    if (!taken) {
        return false;
    }
    const ear_field *argument = take_argument(state, word);
    return argument ? store(state, argument, word) : read_option(state, word);
}

static bool check_whole(const parser *state) {
    for (const ear_field *const *left = state->next_argument; *left; left++) {
        if (!(*left)->optional) {
            return ear_fail(state->why, "%s is missing: write %s", (*left)->key,
                            state->syntax->usage);
        }
    }
    return !state->syntax->check || state->syntax->check(state->parsed, state->why);
}

static const ear_syntax *take_command(ear_slice *rest, ear_message *why) {
    ear_word word;
    if (rest->length == 0) {
        ear_fail(why, "the command is missing");
        return NULL;
    }
    if (!ear_take_word(rest, &word, why)) {
        return NULL;
    }
    const ear_syntax *syntax = ear_find_syntax(word.whole);
    if (!syntax) {
        ear_fail(why, "unknown command '%.*s'", EAR_QUOTE(word.whole));
    } else if (!syntax->usage) {
        ear_fail(why, "the command '%s' is not supported by this version", syntax->word);
        return NULL;
    }
    return syntax;
}

bool ear_parse_command(ear_slice text, ear_parsed_command *parsed, ear_message *why) {
    text = ear_slice_trim(text);
    *parsed = (ear_parsed_command){.fault = text};
    parser state = {.rest = text, .parsed = parsed, .why = why};
    state.syntax = take_command(&state.rest, why);
    if (!state.syntax) {
        return false;
    }
    state.next_argument = state.syntax->arguments;
    parsed->data = ear_default_command(state.syntax->type);
    while (state.rest.length > 0) {
        if (!read_word(&state)) {
            return false;
        }
    }
    parsed->fault = text;
    return check_whole(&state);
}
