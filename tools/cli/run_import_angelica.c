#include "cli/overwrite.h"
#include "import/angelica/angelica.h"

typedef struct given_options {
    char *project;
    char *client;
    char *table;
    char *sfx;
    char *gfx;
    char *cpp;
    char **stubs;
    char **ids;
    char *cs;
    char *json;
    gboolean force;
    gboolean prune;
} given_options;

static void clear_options(given_options *given) {
    char *texts[] = {given->project, given->client, given->table, given->sfx,
                     given->gfx,     given->cpp,    given->cs,    given->json};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(texts[i]);
    }
    g_strfreev(given->stubs);
    g_strfreev(given->ids);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(given_options, clear_options)

/* NULL after a usage error. */
static GArray *read_ids(const subcommand *self, char **lists) {
    g_autoptr(GArray) ids = g_array_new(false, false, sizeof(uint32_t));
    g_autofree char *joined = g_strjoinv(",", lists);
    g_auto(GStrv) words = g_strsplit_set(joined, ", ", -1);
    for (char **word = words; *word; word++) {
        uint64_t id = 0;
        if (**word == '\0') {
            continue;
        }
        if (!read_whole_number(self, "--ids", *word, 0, UINT32_MAX, &id)) {
            return NULL;
        }
        g_array_append_vals(ids, &(uint32_t){(uint32_t)id}, 1);
    }
    if (ids->len == 0) {
        bad_usage(self, "--ids names no skill");
        return NULL;
    }
    return g_steal_pointer(&ids);
}

static exit_status check_options(const subcommand *self, const given_options *given) {
    bool has_skills = given->client || given->cpp || given->stubs;
    if (!given->project || given->project[0] == '\0') {
        return bad_usage(self, "-o PROJECT is missing");
    }
    if (!has_skills && !given->table) {
        return bad_usage(self,
                         "there is nothing to import; give --client, --table, --cpp or --stubs");
    }
    if (!has_skills && (given->ids || given->cs)) {
        return bad_usage(self, "%s is for skills, and needs --client, --cpp or --stubs",
                         given->ids ? "--ids" : "--cs");
    }
    bool is_safe = report_spares_files(self, given->json, given->project, "angelica") &&
                   (!given->table || spares_file(self, given->json, given->table, "the table"));
    return is_safe ? STATUS_SUCCESS : STATUS_BAD_USAGE;
}

static exit_status import(const subcommand *self, const given_options *given) {
    g_autoptr(GArray) ids = given->ids ? read_ids(self, given->ids) : NULL;
    if (given->ids && !ids) {
        return STATUS_BAD_USAGE;
    }
    angelica_options options = {
        .project = given->project,
        .client = given->client,
        .table = given->table,
        .sfx = given->sfx,
        .gfx = given->gfx,
        .cpp = given->cpp,
        .stubs = (const char *const *)given->stubs,
        .ids = ids,
        .cs = given->cs,
        .json = given->json,
        .force = given->force,
        .prune = given->prune,
    };
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autofree char *summary = angelica_import(&options, list);
    exit_status status = conclude(list);
    fputs(summary ? summary : "", stderr);
    return status;
}

static exit_status run(const subcommand *self, char **arguments) {
    g_auto(given_options) given = {0};
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &given.project, "PROJECT", "The project's folder"),
        TEXT_OPTION("client", 0, &given.client, "DIR", "Find the next four here, loose or in .pck"),
        TEXT_OPTION("table", 0, &given.table, "FILE", "The table of ids, sound.txt"),
        TEXT_OPTION("sfx", 0, &given.sfx, "DIR", "The root of the audio"),
        TEXT_OPTION("gfx", 0, &given.gfx, "DIR", "The root of the effects, which holds sgc/"),
        TEXT_OPTION("cpp", 0, &given.cpp, "DIR", "Read every skillID.h below this"),
        LIST_OPTION("stubs", &given.stubs, "FILE",
                    "Read only the headers that it includes; repeats"),
        LIST_OPTION("ids", &given.ids, "1,2", "Read only these skills"),
        TEXT_OPTION("cs", 0, &given.cs, "DIR", "Patch each skillID.cs below this, in place"),
        TEXT_OPTION("json", 0, &given.json, "FILE", "Write a report"),
        {"force", 0, 0, G_OPTION_ARG_NONE, &given.force, "Overwrite files that you changed", NULL},
        {"prune", 0, 0, G_OPTION_ARG_NONE, &given.prune, "Keep nothing of an earlier import", NULL},
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    status = check_options(self, &given);
    return status == STATUS_SUCCESS ? import(self, &given) : status;
}

const subcommand IMPORT_ANGELICA_COMMAND = {
    .word = "import angelica",
    .required_options = "-o PROJECT",
    .summary = "Turn a Perfect World client's sounds into a project",
    .details = "What is missing or damaged is a warning, and the rest comes in.",
    .example = "earshot import angelica -o sounds --client element --cpp skills",
    .run = run,
};
