/* The commands of the `earshot` program, and what they share. All of it is for the main thread.
 * Arguments and output are bytes that no locale converts. */
#ifndef EAR_TOOLS_SUBCOMMAND_H
#define EAR_TOOLS_SUBCOMMAND_H

#include "common/diagnostics.h"

typedef enum exit_status {
    STATUS_SUCCESS,
    STATUS_BAD_INPUT,
    STATUS_BAD_USAGE,
} exit_status;

#define MAX_OPERANDS 2

typedef struct subcommand {
    const char *word;
    const char *operands[MAX_OPERANDS + 1]; /* their names, up to a NULL */
    const char *required_options;           /* for the line of usage, or NULL */
    const char *summary;
    const char *details;
    const char *example;
    /* `arguments` begin with the word, and end in NULL. */
    exit_status (*run)(const struct subcommand *self, char **arguments);
    /* If its first argument chooses among other commands, these are they. */
    const struct subcommand *const *kinds;
    size_t kind_count;
    GArray *collected_options; /* see options_of */
} subcommand;

extern const subcommand INIT_COMMAND;
extern const subcommand CHECK_COMMAND;
extern const subcommand BUILD_COMMAND;
extern const subcommand EDIT_COMMAND;
extern const subcommand PLAY_COMMAND;
extern const subcommand RENDER_COMMAND;
extern const subcommand REPLAY_COMMAND;
extern const subcommand INSPECT_COMMAND;
extern const subcommand DEVICES_COMMAND;
extern const subcommand WAVEFORM_COMMAND;
extern const subcommand SCHEMA_COMMAND;
extern const subcommand IMPORT_COMMAND;
extern const subcommand IMPORT_ANGELICA_COMMAND;
extern const subcommand IMPORT_CHART_COMMAND;
extern const subcommand IMPORT_WWISE_COMMAND;

/* Options that take text. GLib passes a file name on as it is, and would convert a string. */
#define TEXT_OPTION(name, letter, into, value, help)                                               \
    { (name), (letter), 0, G_OPTION_ARG_FILENAME, (into), (help), (value) }
#define LIST_OPTION(name, into, value, help)                                                       \
    { (name), 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (into), (help), (value) }

#define NO_OPTIONS ((const GOptionEntry[]){G_OPTION_ENTRY_NULL})

/* Fills in the options and returns the operands, which the caller frees. If the command is not to
 * run, because of --help or a mistake, it says so, sets `status` and returns NULL. */
char **read_arguments(const subcommand *command, char **arguments, const GOptionEntry *options,
                      exit_status *status);

/* The GOptionEntry of each option that its help lists, for a command without kinds. It runs the
 * command as far as read_arguments, so that must come first in `run`. The caller frees the array.
 */
GArray *options_of(const subcommand *command);

/* As in "earshot build PROJECT -o BANK". The caller frees it. */
char *usage_of(const subcommand *command);

const char *last_word_of(const subcommand *command);

/* The one of its kinds that has this last word, or NULL. */
const subcommand *kind_named(const subcommand *command, const char *word);

/* Reads an option's whole number, if `text` is not NULL. False after saying what is wrong. */
bool read_whole_number(const subcommand *command, const char *option, const char *text,
                       uint64_t low, uint64_t high, uint64_t *number);

/* Says what is wrong and how the command is used. Returns STATUS_BAD_USAGE. */
exit_status bad_usage(const subcommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Prints the list to standard error. Returns STATUS_BAD_INPUT if it holds an error. */
exit_status conclude(const diagnostics *list);

/* "s", unless the count is 1. */
const char *plural(size_t count);

#endif
