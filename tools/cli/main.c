#include "cli/complete.h"
#include "cli/manual_page.h"

#include <earshot/types.h>
#include <errno.h>
#include <stdio.h>

static const subcommand *const COMMANDS[] = {
    &INIT_COMMAND,    &CHECK_COMMAND,  &BUILD_COMMAND,    &EDIT_COMMAND,
    &PLAY_COMMAND,    &RENDER_COMMAND, &REPLAY_COMMAND,   &INSPECT_COMMAND,
    &DEVICES_COMMAND, &IMPORT_COMMAND, &WAVEFORM_COMMAND, &SCHEMA_COMMAND,
};

static const subcommand PROGRAM = {
    .summary = "Earshot turns a folder of YAML and audio files into a game's sound",
    .kinds = COMMANDS,
    .kind_count = G_N_ELEMENTS(COMMANDS),
};

static void print_overview(FILE *to) {
    fprintf(to, "Usage: earshot COMMAND [ARGUMENTS]\n\n%s.\n\nCommands:\n", PROGRAM.summary);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        fprintf(to, "  %-9s %s\n", COMMANDS[i]->word, COMMANDS[i]->summary);
    }
    fputs("\n'earshot COMMAND --help' describes one, and 'earshot --version' gives the version.\n\n"
          "Example:\n  earshot init sounds && earshot play sounds click\n",
          to);
}

static exit_status run(char **arguments) {
    const char *words[G_N_ELEMENTS(COMMANDS)];
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        words[i] = COMMANDS[i]->word;
        if (g_str_equal(arguments[0], words[i])) {
            return COMMANDS[i]->run(COMMANDS[i], arguments);
        }
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    diagnose_unknown(list, (text_place){0}, arguments[0][0] == '-' ? "option" : "command",
                     arguments[0], words, G_N_ELEMENTS(words));
    conclude(list);
    fputs("'earshot --help' lists the commands.\n", stderr);
    return STATUS_BAD_USAGE;
}

static exit_status dispatch(char **arguments) {
    static const char *const help_words[] = {"--help", "-h", "help", NULL};
    if (!arguments[0]) {
        print_overview(stderr);
        return STATUS_BAD_USAGE;
    }
    if (g_str_equal(arguments[0], "--version")) {
        puts("earshot " EAR_VERSION);
        return STATUS_SUCCESS;
    }
    /* These two are for the build and for shells, so the help leaves them out. */
    if (g_str_equal(arguments[0], "--man-page")) {
        print_manual_page(&PROGRAM);
        return STATUS_SUCCESS;
    }
    if (g_str_equal(arguments[0], "--complete") && arguments[1]) {
        print_completions(&PROGRAM, arguments + 1);
        return STATUS_SUCCESS;
    }
    if (!g_strv_contains(help_words, arguments[0])) {
        return run(arguments);
    }
    if (arguments[1]) {
        return run((char *[]){arguments[1], "--help", NULL});
    }
    print_overview(stdout);
    return STATUS_SUCCESS;
}

int main(int argc, char **argv) {
    exit_status status = dispatch(argv + MIN(argc, 1));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "earshot: error: cannot write to standard output: %s\n", g_strerror(errno));
        return STATUS_BAD_INPUT;
    }
    return (int)status;
}
