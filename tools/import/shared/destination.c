#include "import/shared/destination.h"

#include "import/shared/file_moves.h"
#include "import/shared/whole_file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

static bool refuse(const destination *project, const char *path, const char *why) {
    diagnose_error(project->list, (text_place){path, 0, 0}, "cannot import into it: %s", why);
    return false;
}

static bool lock_folder(destination *project) {
    project->made_folder = !g_file_test(project->folder, G_FILE_TEST_EXISTS);
    if (g_mkdir_with_parents(project->folder, 0777) != 0) {
        return refuse(project, project->folder, g_strerror(errno));
    }
    int fd = g_open(project->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0);
    if (fd < 0) {
        return refuse(project, project->folder, g_strerror(errno));
    }
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(fd);
        return refuse(project, project->folder, "another import is writing there");
    }
    project->lock_fd = fd;
    return true;
}

static void remove_drafts(const destination *project) {
    if (g_file_test(project->drafts_folder, G_FILE_TEST_IS_SYMLINK)) {
        return;
    }
    g_autoptr(GDir) listing = g_dir_open(project->drafts_folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(project->drafts_folder, name, NULL);
        (void)g_unlink(path);
    }
    (void)g_rmdir(project->drafts_folder);
}

static bool make_drafts_folder(const destination *project) {
    remove_drafts(project); /* those of an import that was killed */
    return g_mkdir(project->drafts_folder, 0777) == 0 ||
           refuse(project, project->drafts_folder, g_strerror(errno));
}

static bool read_manifest(const destination *project) {
    g_autofree char *inside = g_strconcat(project->importer, "/", NULL);
    g_autofree char *obstacle = obstacle_on_way(project->folder, inside);
    if (obstacle) {
        return refuse(project, obstacle, "it is a file or a symbolic link, not a folder");
    }
    if (!g_file_test(project->manifest_path, G_FILE_TEST_EXISTS)) {
        return true;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = whole_file_read(project->manifest_path, MAX_WHOLE_FILE_MB, &error);
    if (!text) {
        diagnose_error(project->list, (text_place){project->manifest_path, 0, 0}, "%s",
                       error->message);
        return false;
    }
    guint bad_line = manifest_parse(project->earlier, g_bytes_get_data(text, NULL));
    if (bad_line > 0 && !project->force) {
        diagnose_error(project->list, (text_place){project->manifest_path, bad_line, 1},
                       "this is not a digest and a path within the project; restore the file, or "
                       "import with --force");
        return false;
    }
    return true;
}

static void free_planned(void *item) {
    planned_file *file = item;
    g_free(file->path);
    g_free(file->draft_path);
    g_free(file);
}

destination *destination_open(const char *folder, const char *importer, bool force,
                              diagnostics *list) {
    g_autoptr(destination) project = g_new(destination, 1);
    *project = (destination){
        .folder = g_strdup(folder),
        .importer = g_strdup(importer),
        .force = force,
        .list = list,
        .lock_fd = -1,
        .drafts_folder = g_build_filename(folder, ".earshot-import", NULL),
        .manifest_path = g_build_filename(folder, importer, MANIFEST_FILE, NULL),
        .earlier = manifest_new(),
        .kept = manifest_new(),
        .planned = g_ptr_array_new_with_free_func(free_planned),
    };
    bool is_open = lock_folder(project) && make_drafts_folder(project) && read_manifest(project);
    return is_open ? g_steal_pointer(&project) : NULL;
}

void destination_close(destination *project) {
    if (project->lock_fd >= 0) {
        remove_drafts(project);
        if (project->made_folder) {
            (void)g_rmdir(project->folder); /* which fails unless the import did */
        }
        close(project->lock_fd);
    }
    g_ptr_array_unref(project->planned);
    g_tree_unref(project->kept);
    g_tree_unref(project->earlier);
    g_free(project->manifest_path);
    g_free(project->drafts_folder);
    g_free(project->importer);
    g_free(project->folder);
    g_free(project);
}

char *destination_draft_path(destination *project) {
    return g_strdup_printf("%s/%zu", project->drafts_folder, project->draft_count++);
}

void destination_add_draft(destination *project, const char *path, const char *draft_path,
                           file_digest digest) {
    planned_file *file = g_new(planned_file, 1);
    *file = (planned_file){g_strdup(path), g_strdup(draft_path), digest};
    g_ptr_array_add(project->planned, file);
}

void destination_add_text(destination *project, const char *path, const GString *text) {
    g_autofree char *draft_path = destination_draft_path(project);
    g_autoptr(GError) error = NULL;
    if (whole_file_replace(draft_path, text->str, text->len, &error)) {
        destination_add_draft(project, path, draft_path, digest_of(text->str, text->len, true));
    } else {
        g_autofree char *target = g_build_filename(project->folder, path, NULL);
        diagnose_error(project->list, (text_place){target, 0, 0}, "%s", error->message);
    }
}

void destination_keep(destination *project, const char *path) {
    const char *digests = g_tree_lookup(project->earlier, path);
    if (digests) {
        manifest_add(project->kept, path, digests);
    }
}
