/* Carries out the guard's plan, in an order that leaves a whole project wherever it is cut short.
 */
#include "common/text_file.h"
#include "import/shared/file_moves.h"
#include "import/shared/guard.h"
#include "import/shared/whole_file.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

static bool includes_imported_files(const destination *project) {
    g_autofree char *path = g_build_filename(project->folder, TOP_FILE, NULL);
    g_autoptr(diagnostics) ignored = diagnostics_new();
    g_autofree char *text = text_file_read(path, ignored);
    g_autofree char *pattern = g_strdup_printf("^[^#]*\\b%s[/\\\\]", project->importer);
    return text && g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

static void plan_top_file(destination *project) {
    if (includes_imported_files(project)) {
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "# This file is yours: importing again leaves it alone. Add buses, groups and\n"
                    "# events here.\n"
                    "include: [%s/*.yaml]\n",
                    project->importer);
    destination_add_text(project, TOP_FILE, text);
}

static bool save_manifest(const destination *project, manifest *files) {
    g_autofree char *text = manifest_text(files);
    g_autoptr(GBytes) old = whole_file_read(project->manifest_path, MAX_WHOLE_FILE_MB, NULL);
    if (old && g_str_equal(g_bytes_get_data(old, NULL), text)) {
        return true;
    }
    g_autofree char *parent = g_path_get_dirname(project->manifest_path);
    (void)g_mkdir(parent, 0777);
    g_autoptr(GError) error = NULL;
    if (!whole_file_replace(project->manifest_path, text, strlen(text), &error)) {
        diagnose_error(project->list, (text_place){project->manifest_path, 0, 0}, "%s",
                       error->message);
    }
    return !error;
}

static gboolean add_entry(void *path, void *digests, void *files) {
    manifest_add(files, path, digests);
    return FALSE;
}

/* While files move, either version of each is the importer's, so the next import can finish. */
static bool save_both_versions(const destination *project, const change_plan *plan) {
    g_autoptr(GTree) both = manifest_new();
    g_tree_foreach(project->earlier, add_entry, both);
    g_tree_foreach(plan->result, add_entry, both);
    return save_manifest(project, both);
}

static void restore_manifest(const destination *project) {
    if (g_tree_nnodes(project->earlier) > 0) {
        save_manifest(project, project->earlier);
    } else {
        g_autofree char *path = g_build_filename(project->importer, MANIFEST_FILE, NULL);
        remove_with_folders(project->folder, path);
    }
}

static bool carry_out(const destination *project, const change_plan *plan, file_changes *changes) {
    if (!save_both_versions(project, plan)) {
        return false;
    }
    if (!move_files(project->folder, plan->moves, project->list)) {
        restore_manifest(project);
        return false;
    }
    *changes = (file_changes){.written = plan->moves->len, .unchanged = plan->unchanged};
    for (guint i = 0; i < plan->removals->len; i++) {
        const char *path = plan->removals->pdata[i];
        if (remove_with_folders(project->folder, path)) {
            changes->removed++;
        } else {
            diagnose_warning(project->list, (text_place){project->folder, 0, 0},
                             "%s is no longer imported, but cannot be removed", path);
            manifest_add(plan->result, path, g_tree_lookup(project->earlier, path));
        }
    }
    return save_manifest(project, plan->result);
}

bool destination_commit(destination *project, file_changes *changes) {
    plan_top_file(project);
    g_auto(change_plan) plan = guard_plan_changes(project);
    if (diagnostics_error_count(project->list) > 0) {
        return false;
    }
    /* An interrupt waits for the last move. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    bool is_done = carry_out(project, &plan, changes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_done;
}
