#include "import/wwise/wwise.h"

#include "common/output_file.h"
#include "import/wwise/converters.h"
#include "import/wwise/project_text.h"

static conversion *convert(const authoring *source, audio_copies *audio, bool is_rehearsal,
                           problem_list *problems) {
    conversion *job = conversion_new(source, audio, is_rehearsal, problems);
    convert_game_syncs(job);
    convert_buses(job);
    convert_events(job);
    convert_banks(job);
    report_unplayed(job);
    return job;
}

/* Trims and clips depend on their files' lengths, and files are read on all cores at once. So a
 * first conversion, with no audio, finds out which are played. */
static size_t copy_audio(const authoring *source, audio_copies *audio, destination *project,
                         problem_list *problems) {
    g_autoptr(problem_list) ignored = problems_new();
    conversion_free(convert(source, audio, true, ignored));
    return audio_copies_make(audio, project, problems);
}

static char *summarise(const wwise_options *options, const json_t *report, size_t audio_count,
                       file_changes files, const problem_list *problems) {
    static const char *const nouns[][2] = {
        {"events", "event"}, {"switches", "switch"}, {"parameters", "parameter"}, {"buses", "bus"}};
    GString *text = g_string_new("Imported");
    for (size_t i = 0; i < G_N_ELEMENTS(nouns); i++) {
        size_t count = json_object_size(json_object_get(report, nouns[i][0]));
        g_string_append_printf(text, "%s %zu %s", i > 0 ? "," : "", count, nouns[i][count == 1]);
    }
    g_autofree char *problem_counts = problems_summary(problems);
    g_string_append_printf(text, " and %zu audio file%s into %s\n", audio_count,
                           audio_count == 1 ? "" : "s", options->project);
    g_string_append_printf(text, "%zu file%s written, %zu unchanged, %zu removed\n%s\n",
                           files.written, files.written == 1 ? "" : "s", files.unchanged,
                           files.removed, problem_counts);
    return g_string_free(text, FALSE);
}

static char *import_into(destination *project, const authoring *source,
                         const wwise_options *options, problem_list *problems, output_file *json) {
    g_autoptr(audio_copies) audio = audio_copies_new("");
    size_t audio_count = copy_audio(source, audio, project, problems);
    g_autoptr(conversion) job = convert(source, audio, false, problems);
    add_wwise_files(job, project);
    file_changes files;
    if (!destination_commit(project, &files)) {
        return NULL;
    }
    problems_to_warnings(problems, project->list);
    g_autoptr(json_t) report = describe_import(job);
    if (json) {
        json_dumpf(report, output_file_stream(json), JSON_INDENT(2));
        fputc('\n', output_file_stream(json));
        if (!output_file_commit(&json, 1, project->list)) {
            return NULL;
        }
    }
    return summarise(options, report, audio_count, files, problems);
}

char *wwise_import(const wwise_options *options, diagnostics *list) {
    g_autoptr(problem_list) problems = problems_new();
    g_autoptr(authoring) source = authoring_read(options->source, problems, list);
    g_autoptr(destination) project =
        source ? destination_open(options->project, IMPORTER_FOLDER, options->force, list) : NULL;
    g_autoptr(output_file) json =
        project && options->json ? output_file_open(options->json, list) : NULL;
    if (!project || (options->json && !json)) {
        return NULL;
    }
    return import_into(project, source, options, problems, json);
}
