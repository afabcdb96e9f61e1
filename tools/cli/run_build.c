#include "base/memory.h"
#include "cli/overwrite.h"
#include "cli/progress.h"
#include "common/output_file.h"

#include <string.h>

/* The first line of every generated header has these words. */
#define HEADER_MARK "`earshot build` writes this file"

typedef struct build_paths {
    const char *project;
    const char *bank;
    const char *header;
} build_paths;

static char *header_beside(const char *bank_path) {
    const char *slash = strrchr(bank_path, G_DIR_SEPARATOR);
    const char *name = slash ? slash + 1 : bank_path;
    const char *dot = strrchr(name, '.');
    size_t stem_length = dot && dot != name ? (size_t)(dot - bank_path) : strlen(bank_path);
    return g_strdup_printf("%.*s.h", (int)stem_length, bank_path);
}

/* NULL, with no error, if the header is up to date: its time must stay, or the game recompiles. */
static output_file *draft_header(const cooked_project *project, const char *path,
                                 diagnostics *list) {
    g_autofree char *text = cook_header_text(project, path);
    g_autofree char *old = NULL;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        gsize old_bytes = 0;
        bool was_read = g_file_get_contents(path, &old, &old_bytes, NULL);
        if (was_read && g_str_equal(old, text)) {
            return NULL;
        }
        if (!was_read ||
            (old_bytes > 0 && !g_strstr_len(old, (gssize)strcspn(old, "\n"), HEADER_MARK))) {
            diagnose_error(
                list, (text_place){path, 0, 0},
                "Earshot did not generate this file, so it is left alone; put the header "
                "of names elsewhere with --header PATH");
            return NULL;
        }
    }
    output_file *file = output_file_open(path, list);
    if (file) {
        fputs(text, output_file_stream(file));
    }
    return file;
}

/* Only the bank lists the project's audio files, so its draft is read back. */
static bool spares_sources(const subcommand *self, build_paths paths, FILE *draft) {
    ear_reader reader = audio_reader(draft);
    ear_allocator allocator = ear_system_allocator();
    ear_bank bank;
    if (fflush(draft) != 0 || ear_bank_open(&bank, &reader, &allocator) != EAR_OK) {
        return true; /* the draft was not written whole, and output_file_commit will say so */
    }
    g_autofree char *folder = audio_project_folder(paths.project);
    bool spares = spares_project(self, paths.bank, folder, &bank);
    ear_bank_close(&bank, &allocator);
    return spares;
}

static void print_summary(const cooked_project *project, build_paths paths, bool header_changed) {
    cook_summary summary = cook_summarise(project);
    g_autofree char *size = g_format_size(summary.bank_bytes);
    g_auto(GStrv) size_words = g_strsplit(size, "\xC2\xA0", 0); /* GLib's no-break space */
    g_autofree char *plain_size = g_strjoinv(" ", size_words);
    fprintf(stderr, "Built %s (%s): %zu event%s, %zu file%s, %zu cooked; %s %s\n", paths.bank,
            plain_size, summary.events, plural(summary.events), summary.files,
            plural(summary.files), summary.files_cooked, paths.header,
            header_changed ? "written" : "unchanged");
}

static exit_status build(const subcommand *self, build_paths paths) {
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_with_progress(paths.project, list);
    if (!project) {
        return conclude(list);
    }
    g_autoptr(output_file) header = draft_header(project, paths.header, list);
    g_autoptr(output_file) bank = output_file_open(paths.bank, list);
    if (diagnostics_error_count(list) > 0 ||
        !cook_write_bank(project, output_file_stream(bank), list)) {
        return conclude(list);
    }
    if (!spares_sources(self, paths, output_file_stream(bank))) {
        return STATUS_BAD_USAGE;
    }
    output_file *files[] = {bank, header};
    bool is_built = output_file_commit(files, header ? 2 : 1, list);
    exit_status status = conclude(list);
    if (is_built) {
        print_summary(project, paths, header != NULL);
    }
    return status;
}

static exit_status run(const subcommand *self, char **arguments) {
    g_autofree char *bank_path = NULL;
    g_autofree char *header_path = NULL;
    const GOptionEntry options[] = {
        TEXT_OPTION("output", 'o', &bank_path, "BANK", "The bank to write"),
        TEXT_OPTION("header", 0, &header_path, "PATH", "The header to write (default: BANK as .h)"),
        G_OPTION_ENTRY_NULL,
    };
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, options, &status);
    if (!operands) {
        return status;
    }
    if (!bank_path || bank_path[0] == '\0') {
        return bad_usage(self, "-o BANK is missing");
    }
    if (!header_path) {
        header_path = header_beside(bank_path);
    }
    if (!spares_file(self, header_path, bank_path, "the bank with its header")) {
        return STATUS_BAD_USAGE;
    }
    return build(self, (build_paths){operands[0], bank_path, header_path});
}

const subcommand BUILD_COMMAND = {
    .word = "build",
    .operands = {"PROJECT"},
    .required_options = "-o BANK",
    .summary = "Cook a project into a bank, and a C header of its names",
    .details = "The bank is all that the game needs. Only audio that has changed is cooked again.",
    .example = "earshot build sounds -o audio.bank",
    .run = run,
};
