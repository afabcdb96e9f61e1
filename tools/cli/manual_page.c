#include "cli/manual_page.h"

#include <earshot/types.h>
#include <stdio.h>

static void print_escaped(const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n')) {
            fputs("\\&.", stdout);
        } else if (*at == '-') {
            fputs("\\-", stdout);
        } else if (*at == '\'') {
            fputs("\\(aq", stdout);
        } else if (*at == '\\') {
            fputs("\\e", stdout);
        } else {
            putchar(*at);
        }
    }
}

/* `before` and `after` are roff. */
static void print_between(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    print_escaped(text);
    fputs(after, stdout);
}

static void print_option(const GOptionEntry *option) {
    puts(".TP");
    if (option->short_name) {
        printf("\\fB\\-%c\\fR, ", option->short_name);
    }
    print_between("\\fB\\-\\-", option->long_name, "\\fR");
    if (option->arg_description) {
        print_between(" \\fI", option->arg_description, "\\fR");
    }
    print_between("\n", option->description, ".\n");
}

static void print_command(const subcommand *command) {
    if (command->kinds) {
        for (size_t i = 0; i < command->kind_count; i++) {
            print_command(command->kinds[i]);
        }
        return;
    }
    g_autofree char *usage = usage_of(command);
    print_between(".SS ", usage, "\n");
    print_between("", command->summary, ".\n");
    print_between("", command->details, "\n");
    g_autoptr(GArray) options = options_of(command);
    for (guint i = 0; i < options->len; i++) {
        print_option(&g_array_index(options, GOptionEntry, i));
    }
    print_between(".PP\nExample:\n.B\n", command->example, "\n");
}

void print_manual_page(const subcommand *program) {
    puts(".TH EARSHOT 1 \"\" \"Earshot " EAR_VERSION "\" \"User Commands\"\n"
         ".nh\n.ad l\n"
         ".SH NAME\nearshot \\- build, hear and test a game's audio\n"
         ".SH SYNOPSIS\n.B earshot\n.I COMMAND\n.RI [ ARGUMENTS ]\n"
         ".br\n.B earshot\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n.B earshot \\-\\-version");
    print_between(".SH DESCRIPTION\n", program->summary, ".\n");
    puts("Messages go to standard error, and an output appears whole or not at all.\n"
         ".SH COMMANDS");
    print_command(program);
    printf(".SH EXIT STATUS\n"
           ".TP\n.B %d\nSuccess, perhaps with warnings.\n"
           ".TP\n.B %d\nBad input, an output that cannot be written, or no sound device.\n"
           ".TP\n.B %d\nBad usage.\n",
           STATUS_SUCCESS, STATUS_BAD_INPUT, STATUS_BAD_USAGE);
    puts(".SH FILES\n.TP\n.I PROJECT/earshot.yaml\nThe project's events, switches and mix.\n"
         ".TP\n.I PROJECT/.earshot\\-cache/\nCooked audio. It is safe to delete.\n"
         ".SH SEE ALSO\nThe whole manual, in\n.I share/doc/earshot/\nof the installation.");
}
