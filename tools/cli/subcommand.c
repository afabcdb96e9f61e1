#include "cli/subcommand.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const char *last_word_of(const subcommand *command) {
    const char *space = strrchr(command->word, ' ');
    return space ? space + 1 : command->word;
}

const subcommand *kind_named(const subcommand *command, const char *word) {
    for (size_t i = 0; i < command->kind_count; i++) {
        if (g_str_equal(last_word_of(command->kinds[i]), word)) {
            return command->kinds[i];
        }
    }
    return NULL;
}

char *usage_of(const subcommand *command) {
    g_autofree char *operands = g_strjoinv(" ", (char **)command->operands);
    const char *required = command->required_options;
    return g_strconcat("earshot ", command->word, *operands ? " " : "", operands,
                       required ? " " : "", required, NULL);
}

static void print_usage(const subcommand *command, FILE *to) {
    g_autofree char *usage = usage_of(command);
    fprintf(to, "Usage: %s [OPTIONS]\n", usage);
}

static void print_options(const GOptionEntry *options) {
    for (const GOptionEntry *option = options; option->long_name; option++) {
        char letter[] = {'-', option->short_name, ',', '\0'};
        g_autofree char *form = g_strjoin(" ", option->long_name, option->arg_description, NULL);
        if (option->description) {
            printf("  %3s --%-18s %s\n", option->short_name ? letter : "", form,
                   option->description);
        }
    }
}

static void print_help(const subcommand *command, const GOptionEntry *own,
                       const GOptionEntry *shared) {
    print_usage(command, stdout);
    printf("\n%s.\n%s\n\nOptions:\n", command->summary, command->details);
    print_options(own);
    print_options(shared);
    printf("\nExample:\n  %s\n", command->example);
}

static exit_status check_operands(const subcommand *command, char **operands) {
    size_t i = 0;
    for (; command->operands[i]; i++) {
        if (!operands[i] || operands[i][0] == '\0') {
            return bad_usage(command, "%s is missing", command->operands[i]);
        }
    }
    return operands[i] ? bad_usage(command, "'%s' is one argument too many", operands[i])
                       : STATUS_SUCCESS;
}

GArray *options_of(const subcommand *command) {
    subcommand asked = *command;
    asked.collected_options = g_array_new(FALSE, FALSE, sizeof(GOptionEntry));
    asked.run(&asked, (char *[]){(char *)command->word, NULL});
    return asked.collected_options;
}

static void collect_options(GArray *collected, const GOptionEntry *options) {
    for (const GOptionEntry *option = options; option->long_name; option++) {
        if (option->description) {
            g_array_append_val(collected, *option);
        }
    }
}

char **read_arguments(const subcommand *command, char **arguments, const GOptionEntry *options,
                      exit_status *status) {
    if (command->collected_options) {
        collect_options(command->collected_options, options);
        *status = STATUS_SUCCESS;
        return NULL;
    }
    gboolean wants_help = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry shared[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, "Show this help", NULL},
        LIST_OPTION(G_OPTION_REMAINING, &operands, NULL, NULL),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, options, NULL);
    g_option_context_add_main_entries(context, shared, NULL);
    int count = (int)g_strv_length(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &count, &arguments, &error)) {
        *status = bad_usage(command, "%s", error->message);
        return NULL;
    }
    if (wants_help) {
        print_help(command, options, shared);
        *status = STATUS_SUCCESS;
        return NULL;
    }
    operands = operands ? operands : g_new0(char *, 1);
    *status = check_operands(command, operands);
    return *status == STATUS_SUCCESS ? g_steal_pointer(&operands) : NULL;
}

bool read_whole_number(const subcommand *command, const char *option, const char *text,
                       uint64_t low, uint64_t high, uint64_t *number) {
    guint64 read = *number;
    if (text && !g_ascii_string_to_unsigned(text, 10, low, high, &read, NULL)) {
        bad_usage(command, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                  option, low, high, text);
        return false;
    }
    *number = read;
    return true;
}

exit_status bad_usage(const subcommand *command, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(diagnostics) list = diagnostics_new();
    diagnose_error(list, (text_place){0}, "%s", message);
    conclude(list);
    print_usage(command, stderr);
    fprintf(stderr, "'earshot %s --help' says more.\n", command->word);
    return STATUS_BAD_USAGE;
}

exit_status conclude(const diagnostics *list) {
    g_autofree char *text = diagnostics_text(list);
    fputs(text, stderr);
    return diagnostics_error_count(list) > 0 ? STATUS_BAD_INPUT : STATUS_SUCCESS;
}

const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
