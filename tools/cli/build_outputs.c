#include "cli/build_outputs.h"

#include "base/memory.h"
#include "cli/depfile.h"
#include "cli/overwrite.h"
#include "common/output_file.h"

#include <string.h>

/* The first line of every generated header has these words. */
#define HEADER_MARK "`earshot build` writes this file"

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
static bool spares_sources(const build_outputs *outputs, FILE *draft) {
    ear_reader reader = audio_reader(draft);
    ear_allocator allocator = ear_system_allocator();
    ear_bank bank;
    if (fflush(draft) != 0 || ear_bank_open(&bank, &reader, &allocator) != EAR_OK) {
        return true; /* the draft was not written whole, and output_file_commit will say so */
    }
    g_autofree char *folder = audio_project_folder(outputs->project);
    bool spares = spares_project(outputs->command, outputs->bank, folder, &bank);
    ear_bank_close(&bank, &allocator);
    return spares;
}

static char *summary_of(const cooked_project *project, const build_outputs *outputs,
                        bool header_changed) {
    cook_summary summary = cook_summarise(project);
    g_autofree char *size = g_format_size(summary.bank_bytes);
    g_auto(GStrv) size_words = g_strsplit(size, "\xC2\xA0", 0); /* GLib's no-break space */
    g_autofree char *plain_size = g_strjoinv(" ", size_words);
    return g_strdup_printf("Built %s (%s): %zu event%s, %zu file%s, %zu cooked; %s %s\n",
                           outputs->bank, plain_size, summary.events, plural(summary.events),
                           summary.files, plural(summary.files), summary.files_cooked,
                           outputs->header, header_changed ? "written" : "unchanged");
}

bool outputs_settle(build_outputs *outputs) {
    if (!outputs->bank || outputs->bank[0] == '\0') {
        bad_usage(outputs->command, "-o BANK is missing");
        return false;
    }
    if (!outputs->header) {
        outputs->header = header_beside(outputs->bank);
    }
    return spares_file(outputs->command, outputs->header, outputs->bank,
                       "the bank with its header") &&
           spares_file(outputs->command, outputs->depfile, outputs->bank, "the bank") &&
           spares_file(outputs->command, outputs->depfile, outputs->header, "the header");
}

static exit_status write_both(build_outputs *outputs, cooked_project *project, diagnostics *list) {
    g_autoptr(output_file) header = draft_header(project, outputs->header, list);
    g_autoptr(output_file) bank = output_file_open(outputs->bank, list);
    if (diagnostics_error_count(list) > 0 ||
        !cook_write_bank(project, output_file_stream(bank), list)) {
        return STATUS_BAD_INPUT;
    }
    if (!spares_sources(outputs, output_file_stream(bank))) {
        return STATUS_BAD_USAGE;
    }
    output_file *files[] = {bank, header};
    if (!output_file_commit(files, header ? 2 : 1, list)) {
        return STATUS_BAD_INPUT;
    }
    g_free(outputs->summary);
    outputs->summary = summary_of(project, outputs, header != NULL);
    return STATUS_SUCCESS;
}

static bool are_up_to_date(const build_outputs *outputs, const cooked_project *project) {
    g_autoptr(diagnostics) unheeded = diagnostics_new();
    g_autoptr(audio_bank) old = g_file_test(outputs->bank, G_FILE_TEST_IS_REGULAR)
                                    ? audio_open(outputs->bank, unheeded, NULL, NULL)
                                    : NULL;
    g_autofree char *header = cook_header_text(project, outputs->header);
    g_autofree char *old_header = NULL;
    return old && audio_same_bank(&old->tables, cook_tables(project)) &&
           g_file_test(outputs->header, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(outputs->header, &old_header, NULL, NULL) &&
           g_str_equal(header, old_header);
}

static exit_status write_depfile(const build_outputs *outputs, const cooked_project *project,
                                 diagnostics *list) {
    g_autofree char *folder = audio_project_folder(outputs->project);
    if (!spares_project(outputs->command, outputs->depfile, folder, cook_tables(project))) {
        return STATUS_BAD_USAGE;
    }
    return depfile_write(outputs->depfile, outputs->bank, project, list) ? STATUS_SUCCESS
                                                                         : STATUS_BAD_INPUT;
}

exit_status outputs_refresh(build_outputs *outputs, cooked_project *project, diagnostics *list) {
    exit_status status = outputs->depfile ? write_depfile(outputs, project, list) : STATUS_SUCCESS;
    if (status != STATUS_SUCCESS ||
        (outputs->keeps_same_bank && are_up_to_date(outputs, project))) {
        return status;
    }
    status = write_both(outputs, project, list);
    outputs->keeps_same_bank = status == STATUS_SUCCESS;
    return status;
}

void outputs_report(build_outputs *outputs, const diagnostics *list) {
    char *problems = diagnostics_text(list);
    bool is_news = g_strcmp0(problems, outputs->last_problems) != 0;
    if (is_news) {
        fputs(problems, stderr);
    }
    if (outputs->summary) {
        fputs(outputs->summary, stderr);
    } else if (is_news && outputs->last_problems && diagnostics_error_count(list) == 0) {
        fputs("Up to date, with no errors\n", stderr);
    }
    g_clear_pointer(&outputs->summary, g_free);
    g_free(outputs->last_problems);
    outputs->last_problems = problems;
}

void outputs_clear(build_outputs *outputs) {
    g_free(outputs->bank);
    g_free(outputs->header);
    g_free(outputs->depfile);
    g_free(outputs->summary);
    g_free(outputs->last_problems);
}
