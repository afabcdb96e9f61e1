/* Carries out the guard's plan, in an order that leaves a whole project wherever it is cut short.
 */
#include "common/text_file.h"
#include "import/shared/file_moves.h"
#include "import/shared/guard.h"
#include "import/shared/path_text.h"
#include "import/shared/whole_file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

static bool includes_imported_files(const destination *project, const char *path) {
    g_autoptr(diagnostics) ignored = diagnostics_new();
    g_autofree char *text = text_file_read(path, ignored);
    g_autofree char *pattern = g_strdup_printf("^[^#]*\\b%s[/\\\\]", project->importer);
    return text && g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

static void plan_top_file(destination *project) {
    g_autofree char *usual = g_build_filename(project->folder, TOP_FILE, NULL);
    g_autofree char *path = path_as_on_disk(usual);
    if (includes_imported_files(project, path)) {
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "# This file is yours: importing again leaves it alone. Add buses, groups and\n"
                    "# events here.\n"
                    "include: [%s/*.yaml]\n",
                    project->importer);
    destination_add_text(project, path_last_part(path), text);
}

/* Returns the draft's path, which the caller frees, or NULL after an error. */
static char *draft_manifest(destination *project, manifest *files) {
    g_autofree char *text = manifest_text(files);
    g_autofree char *path = destination_draft_path(project);
    g_autoptr(GError) error = NULL;
    if (!whole_file_replace(path, text, strlen(text), &error)) {
        diagnose_error(project->list, (text_place){project->manifest_path, 0, 0}, "%s",
                       error->message);
        return NULL;
    }
    return g_steal_pointer(&path);
}

static gboolean add_entry(void *path, void *digests, void *files) {
    manifest_add(files, path, digests);
    return FALSE;
}

/* While files move, either version of each is the importer's, so the next import can finish. */
static char *draft_both_versions(destination *project, const change_plan *plan) {
    g_autoptr(GTree) both = manifest_new();
    g_tree_foreach(project->earlier, add_entry, both);
    g_tree_foreach(plan->result, add_entry, both);
    return draft_manifest(project, both);
}

static bool changes_nothing(const destination *project, const change_plan *plan) {
    g_autofree char *text = manifest_text(plan->result);
    g_autoptr(GBytes) old = whole_file_read(project->manifest_path, MAX_WHOLE_FILE_MB, NULL);
    return plan->moves->len + plan->removals->len == 0 && old &&
           g_str_equal(g_bytes_get_data(old, NULL), text);
}

/* One that cannot be removed stays in the plan's result, for the next import to try. */
static size_t remove_leftovers(const destination *project, const change_plan *plan) {
    size_t count = 0;
    for (guint i = 0; i < plan->removals->len; i++) {
        const char *path = plan->removals->pdata[i];
        if (remove_with_folders(project->folder, path)) {
            count++;
        } else {
            diagnose_warning(project->list, (text_place){project->folder, 0, 0},
                             "%s is no longer imported, but cannot be removed", path);
            manifest_add(plan->result, path, g_tree_lookup(project->earlier, path));
        }
    }
    return count;
}

/* Both manifests are drafted first, so that a full disk cannot stop it once files have gone. */
static bool carry_out(destination *project, const change_plan *plan, file_changes *changes) {
    *changes = (file_changes){.written = plan->moves->len, .unchanged = plan->unchanged};
    if (changes_nothing(project, plan)) {
        return true;
    }
    g_autofree char *path = g_build_filename(project->importer, MANIFEST_FILE, NULL);
    g_autofree char *both = draft_both_versions(project, plan);
    g_autofree char *last = both ? draft_manifest(project, plan->result) : NULL;
    g_array_prepend_vals(plan->moves, &(file_move){both, path}, 1);
    if (!last || !move_files(project->folder, plan->moves, project->list)) {
        return false;
    }
    changes->removed = remove_leftovers(project, plan);
    if (changes->removed < plan->removals->len) {
        g_free(last);
        last = draft_manifest(project, plan->result);
    }
    if (last && g_rename(last, project->manifest_path) != 0) {
        diagnose_error(project->list, (text_place){project->manifest_path, 0, 0},
                       "cannot write it: %s", g_strerror(errno));
    }
    return diagnostics_error_count(project->list) == 0;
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
