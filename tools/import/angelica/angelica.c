#include "import/angelica/angelica.h"

#include "common/output_file.h"
#include "import/angelica/client.h"
#include "import/angelica/csharp_stubs.h"
#include "import/angelica/project_files.h"
#include "import/angelica/report.h"

typedef struct import_counts {
    size_t audio_files;
    event_counts events;
    file_changes files;
    size_t stubs;
} import_counts;

static const file_tree *open_root(game_files *game, const char *folder, const file_tree *client,
                                  const char *name) {
    if (folder) {
        return game_list_folder(game, folder);
    }
    if (client) {
        return client_root(game, client, name);
    }
    g_autofree char *shown = g_strdup_printf("--%s, which was not given", name);
    return game_keep_tree(game, file_tree_new(shown));
}

static sound_table *read_table(game_files *game, const char *path, const file_tree *client) {
    if (path) {
        tree_file file = loose_file(path);
        return sound_table_read(game, &file);
    }
    const tree_file *found = client ? client_table(client) : NULL;
    if (client && !found) {
        problem_add(game->problems, PROBLEM_MISSING, (text_place){client->name, 0, 0},
                    "it has no sound.txt, loose or in an archive; name one with --table");
    }
    return sound_table_read(game, found);
}

static header_list *find_headers(game_files *game, const angelica_options *options,
                                 const file_tree *client) {
    const file_tree *tree = options->cpp ? game_list_folder(game, options->cpp) : client;
    g_autoptr(GTree) all = headers_in_tree(game, tree);
    if (options->cpp && tree->files->len > 0 && g_tree_nnodes(all) == 0) {
        problem_add(game->problems, PROBLEM_MISSING, (text_place){options->cpp, 0, 0},
                    "it has no skillID.h");
    }
    return options->stubs ? headers_in_stubs(game, options->stubs, all) : g_steal_pointer(&all);
}

static imported_parts read_game(game_files *game, gfx_library *library,
                                const angelica_options *options) {
    const file_tree *client = options->client ? client_open(game, options->client) : NULL;
    game->sfx = open_root(game, options->sfx, client, "sfx");
    game->gfx = open_root(game, options->gfx, client, "gfx");
    sound_table *table = read_table(game, options->table, client);
    g_autoptr(GTree) headers = find_headers(game, options, client);
    return (imported_parts){
        .table = table,
        .skills = skills_read(game, library, headers, options->ids),
        .has_every_skill = !options->ids && !options->stubs && g_tree_nnodes(headers) > 0,
    };
}

static void append_count(GString *text, const char *before, size_t count, const char *noun) {
    g_string_append_printf(text, "%s%zu %s%s", before, count, noun, count == 1 ? "" : "s");
}

static char *summarise(const angelica_options *options, imported_parts parts, import_counts counts,
                       const problem_list *problems) {
    GString *text = g_string_new(NULL);
    append_count(text, "Imported ", (size_t)g_tree_nnodes(parts.table), "table row");
    append_count(text, ", ", (size_t)g_tree_nnodes(parts.skills), "skill");
    append_count(text, " (", counts.events.stages, "event");
    append_count(text, ") and ", counts.audio_files, "sound");
    g_string_append_printf(text, " into %s\n", options->project);
    if (options->client && !options->cpp && !options->stubs && !options->ids &&
        g_tree_nnodes(parts.skills) == 0) {
        g_string_append(text, "The client has no skillID.h; name their folder with --cpp\n");
    }
    append_count(text, "", counts.files.written, "file");
    g_string_append_printf(text, " written, %zu unchanged, %zu removed", counts.files.unchanged,
                           counts.files.removed);
    if (options->cs) {
        append_count(text, "; ", counts.stubs, "C# file");
        g_string_append(text, " patched");
    }
    if (counts.events.kept > 0) {
        append_count(text, "\nKept ", counts.events.kept, "event");
        g_string_append(text, " of an earlier import that these inputs do not cover; --prune would "
                              "remove them");
    }
    if (counts.events.dropped > 0) {
        append_count(text, "\nRemoved ", counts.events.dropped, "event");
        g_string_append(text, " of an earlier import that these inputs no longer make");
    }
    g_autofree char *problem_counts = problems_summary(problems);
    g_string_append_printf(text, "\n%s\n", problem_counts);
    return g_string_free(text, FALSE);
}

static char *import_into(destination *project, event_set *earlier, game_files *game,
                         const angelica_options *options, output_file *json) {
    g_autoptr(GHashTable) library = gfx_library_new();
    imported_parts parts = read_game(game, library, options);
    import_counts counts = {.audio_files = audio_copies_make(game->audio, project, game->problems)};
    counts.events = add_project_files(game, parts, earlier, project);
    bool is_done = destination_commit(project, &counts.files);
    if (is_done && options->cs) {
        counts.stubs = patch_stubs(game, options->cs, parts.skills);
    }
    if (is_done) {
        problems_to_warnings(game->problems, project->list);
    }
    if (is_done && json) {
        report_write(parts.table, parts.skills, game->problems, output_file_stream(json));
        is_done = output_file_commit(&json, 1, project->list);
    }
    char *summary = is_done ? summarise(options, parts, counts, game->problems) : NULL;
    g_tree_unref(parts.skills);
    g_tree_unref(parts.table);
    return summary;
}

char *angelica_import(const angelica_options *options, diagnostics *list) {
    if (options->client && !g_file_test(options->client, G_FILE_TEST_IS_DIR)) {
        diagnose_error(list, (text_place){options->client, 0, 0}, "there is no such folder");
        return NULL;
    }
    g_autoptr(game_files) game = game_files_new();
    if (game->from_gbk == (GIConv)-1) {
        diagnose_error(list, (text_place){0}, "this system's iconv cannot read " GAME_CHARSET);
        return NULL;
    }
    g_autoptr(destination) project =
        destination_open(options->project, "angelica", options->force, list);
    if (!project) {
        return NULL;
    }
    g_autoptr(GHashTable) earlier = options->prune ? event_set_new() : event_set_recall(project);
    g_autoptr(output_file) json =
        earlier && options->json ? output_file_open(options->json, list) : NULL;
    if (!earlier || (options->json && !json)) {
        return NULL;
    }
    return import_into(project, earlier, game, options, json);
}
