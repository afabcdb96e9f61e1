#include "import/shared/guard.h"

#include "import/shared/file_moves.h"
#include "import/shared/whole_file.h"

#include <glib/gstdio.h>

typedef enum file_state {
    FILE_ABSENT,
    FILE_AS_IMPORTED,
    FILE_CHANGED,
    FILE_FOREIGN, /* no import wrote it */
    FILE_BLOCKED, /* it is a folder, or the way to it is not all folders */
} file_state;

typedef struct present_file {
    file_state state;
    file_digest digest; /* empty if it has none */
} present_file;

static bool is_top_file(const char *path) {
    return g_ascii_strcasecmp(path, TOP_FILE) == 0;
}

static bool is_text(const destination *project, const char *path) {
    return is_top_file(path) || g_str_has_prefix(path, project->importer);
}

static present_file examine(const destination *project, const char *path, const char *target) {
    g_autofree char *obstacle = obstacle_on_way(project->folder, path);
    GStatBuf status;
    if (!obstacle && g_lstat(target, &status) != 0) {
        return (present_file){.state = FILE_ABSENT};
    }
    if (obstacle || S_ISDIR(status.st_mode)) {
        return (present_file){.state = FILE_BLOCKED};
    }
    present_file file = {.state =
                             g_tree_lookup(project->earlier, path) ? FILE_CHANGED : FILE_FOREIGN};
    g_autoptr(GBytes) bytes =
        S_ISREG(status.st_mode) ? whole_file_read(target, MAX_WHOLE_FILE_MB, NULL) : NULL;
    if (bytes) {
        file.digest = digest_of(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                is_text(project, path));
        if (manifest_has(project->earlier, path, &file.digest)) {
            file.state = FILE_AS_IMPORTED;
        }
    }
    return file;
}

static void refuse(const destination *project, const planned_file *file, file_state state,
                   text_place place) {
    if (state == FILE_BLOCKED) {
        diagnose_error(project->list, place,
                       "cannot write it: it is a folder, or lies behind a file or a symbolic link");
    } else if (is_top_file(file->path)) {
        diagnose_error(project->list, place,
                       "it does not include the imported files; add %s/*.yaml to its `include`, "
                       "or have it overwritten with --force",
                       project->importer);
    } else {
        diagnose_error(project->list, place,
                       "%s; move it away, or have it overwritten with --force",
                       state == FILE_CHANGED ? "you have changed it, and so would this import"
                                             : "it is in the way, and no import wrote it");
    }
}

static void plan_file(const destination *project, const planned_file *file, change_plan *plan) {
    g_autofree char *target = g_build_filename(project->folder, file->path, NULL);
    text_place place = {target, 0, 0};
    present_file present = examine(project, file->path, target);
    bool is_equal = g_str_equal(present.digest.digits, file->digest.digits);
    bool is_users = present.state == FILE_CHANGED || present.state == FILE_FOREIGN;
    bool is_top = is_top_file(file->path);
    /* What is not listed is never removed. */
    if (!is_top && !(is_equal && present.state == FILE_FOREIGN)) {
        manifest_add(plan->result, file->path, file->digest.digits);
    }
    if (is_equal) {
        plan->unchanged++;
    } else if (present.state == FILE_CHANGED && !project->force &&
               g_strcmp0(g_tree_lookup(project->earlier, file->path), file->digest.digits) == 0) {
        diagnose_warning(project->list, place,
                         "kept as you changed it, since this import has nothing new for it; "
                         "--force would overwrite it");
        plan->unchanged++;
    } else if (present.state == FILE_BLOCKED || (is_users && !project->force)) {
        refuse(project, file, present.state, place);
    } else {
        if (is_users) {
            diagnose_warning(project->list, place, "your version is overwritten, as --force asks");
        }
        file_move move = {file->draft_path, file->path};
        g_array_append_val(plan->moves, move);
    }
}

/* YAML cannot simply stay, as it would still be included while the audio that it names goes. */
static void plan_leftover(const destination *project, const char *path, change_plan *plan) {
    g_autofree char *target = g_build_filename(project->folder, path, NULL);
    text_place place = {target, 0, 0};
    file_state state = examine(project, path, target).state;
    if (state == FILE_ABSENT) {
        remove_empty_folders(project->folder, path); /* an import may have been killed just there */
    } else if (state == FILE_AS_IMPORTED) {
        g_ptr_array_add(plan->removals, (void *)path);
    } else if (state == FILE_CHANGED && !is_text(project, path)) {
        diagnose_warning(project->list, place,
                         "no longer imported, but kept because you have changed it");
    } else if (state == FILE_CHANGED && project->force) {
        diagnose_warning(project->list, place, "your version is removed, as --force asks");
        g_ptr_array_add(plan->removals, (void *)path);
    } else if (state == FILE_CHANGED) {
        diagnose_error(project->list, place,
                       "you have changed it, and this import would remove it; move it away, or "
                       "have it removed with --force");
    }
}

change_plan guard_plan_changes(const destination *project) {
    change_plan plan = {g_array_new(false, false, sizeof(file_move)), g_ptr_array_new(),
                        manifest_new(), 0};
    for (guint i = 0; i < project->planned->len; i++) {
        plan_file(project, project->planned->pdata[i], &plan);
    }
    for (GTreeNode *node = g_tree_node_first(project->earlier); node;
         node = g_tree_node_next(node)) {
        const char *path = g_tree_node_key(node);
        if (g_tree_lookup(plan.result, path)) {
            continue;
        }
        if (g_tree_lookup(project->kept, path)) {
            manifest_add(plan.result, path, g_tree_node_value(node));
        } else {
            plan_leftover(project, path, &plan);
        }
    }
    return plan;
}

void change_plan_clear(change_plan *plan) {
    g_array_unref(plan->moves);
    g_ptr_array_unref(plan->removals);
    g_tree_unref(plan->result);
}
