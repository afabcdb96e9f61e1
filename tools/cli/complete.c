#include "cli/complete.h"

#include "project/model.h"

#include <stdio.h>
#include <string.h>

static void offer(const char *typed, const char *word, const char *meaning) {
    if (g_str_has_prefix(word, typed)) {
        printf("%s\t%s\n", word, meaning);
    }
}

/* What the name of an operand, or of an option's value, stands for. */
static const char *paths_for(const char *name) {
    static const char *const folders[] = {"DIR", "PROJECT", NULL};
    static const char *const others[] = {"N",    "TIME", "FRAMES", "BPM", "WxH",        "ID",
                                         "NAME", "WHAT", "SET",    "1,2", "NAME=VALUE", NULL};
    if (g_strv_contains(others, name)) {
        return "none";
    }
    return g_strv_contains(folders, name) ? "folders" : "files";
}

/* An option's choices end its description, as in "The most to use: a, b or c". */
static void complete_value(const GOptionEntry *option, const char *typed) {
    puts(paths_for(option->arg_description));
    if (g_regex_match_simple(": (\\w+, )*\\w+ or \\w+$", option->description, 0, 0)) {
        g_auto(GStrv) choices =
            g_regex_split_simple(", | or ", strrchr(option->description, ':') + 2, 0, 0);
        for (char **choice = choices; *choice; choice++) {
            offer(typed, *choice, "");
        }
    }
}

static void offer_options(const GArray *options, const char *typed) {
    puts("none");
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        g_autofree char *word = g_strconcat("--", option->long_name, NULL);
        offer(typed, word, option->description);
        if (option->short_name) {
            offer(typed, (char[]){'-', option->short_name, '\0'}, option->description);
        }
    }
    offer(typed, "--help", "Show this command's help");
}

static void offer_events(const char *folder, const char *typed) {
    g_autoptr(diagnostics) unheeded = diagnostics_new();
    g_autoptr(project_model) model = project_read(folder, unheeded);
    for (guint i = 0; model && i < model->events->len; i++) {
        offer(typed, ((const model_event *)model->events->pdata[i])->name, "Event");
    }
}

static void complete_operand(const subcommand *command, const GPtrArray *earlier,
                             const char *typed) {
    const char *name = command->operands[earlier->len];
    puts(paths_for(name));
    if (earlier->len > 0 && strstr(name, "EVENT")) {
        offer_events(earlier->pdata[0], typed);
    }
}

/* The option that this word names, if its value is the next word. */
static const GOptionEntry *option_awaiting_value(const GArray *options, const char *word) {
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        bool is_long = g_str_has_prefix(word, "--") && g_str_equal(word + 2, option->long_name);
        bool is_short =
            option->short_name && strcmp(word, (char[]){'-', option->short_name, '\0'}) == 0;
        if ((is_long || is_short) && option->arg_description) {
            return option;
        }
    }
    return NULL;
}

static void complete_arguments(const subcommand *command, char **words) {
    g_autoptr(GArray) options = options_of(command);
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    const GOptionEntry *awaiting = NULL;
    for (; words[1]; words++) {
        if (!awaiting && words[0][0] != '-') {
            g_ptr_array_add(operands, words[0]);
        }
        awaiting = awaiting ? NULL : option_awaiting_value(options, words[0]);
    }
    bool wants_operand = operands->len < g_strv_length((char **)command->operands);
    if (awaiting) {
        complete_value(awaiting, words[0]);
    } else if (words[0][0] != '-' && wants_operand) {
        complete_operand(command, operands, words[0]);
    } else {
        offer_options(options, words[0]);
    }
}

void print_completions(const subcommand *command, char **words) {
    if (!command->kinds) {
        complete_arguments(command, words);
        return;
    }
    const subcommand *chosen = words[1] ? kind_named(command, words[0]) : NULL;
    if (chosen) {
        print_completions(chosen, words + 1);
        return;
    }
    puts("none");
    for (size_t i = 0; !words[1] && i < command->kind_count; i++) {
        offer(words[0], last_word_of(command->kinds[i]), command->kinds[i]->summary);
    }
    if (!words[1] && words[0][0] == '-') {
        offer(words[0], "--help", "List the commands");
    }
}
