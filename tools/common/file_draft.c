#include "common/file_draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DRAFT_PREFIX ".earshot-draft-"
#define OWN_DESCRIPTORS "/proc/self/fd"

static int open_nameless(const char *folder) {
#ifdef O_TMPFILE
    if (g_file_test(OWN_DESCRIPTORS, G_FILE_TEST_IS_DIR)) {
        return g_open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    }
#endif
    (void)folder;
    return -1;
}

/* A file system with no locks fails the sweep's too, so there nothing is swept. */
static void lock(int fd) {
    (void)flock(fd, LOCK_EX);
}

static bool open_hidden(file_draft *draft) {
    g_autofree char *path = g_build_filename(draft->folder, DRAFT_PREFIX "XXXXXX", NULL);
    draft->fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0666);
    if (draft->fd < 0) {
        return false;
    }
    lock(draft->fd);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) { /* a sweep came before the lock */
        close(draft->fd);
        return open_hidden(draft);
    }
    draft->path = g_steal_pointer(&path);
    return true;
}

bool file_draft_open(file_draft *draft, const char *folder) {
    *draft = (file_draft){.fd = open_nameless(folder), .folder = g_strdup(folder)};
    if (draft->fd < 0) {
        return open_hidden(draft);
    }
    lock(draft->fd);
    return true;
}

bool write_all(int fd, const void *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)MAX(written, 0);
    }
    return true;
}

/* Only root may give a file away, but its group may still be one of ours. Some file systems have
 * neither owners nor permissions. */
static void take_after(int fd, const char *path) {
    GStatBuf old;
    if (g_stat(path, &old) == 0) {
        G_GNUC_UNUSED bool is_owned =
            fchown(fd, old.st_uid, old.st_gid) == 0 || fchown(fd, (uid_t)-1, old.st_gid) == 0;
        (void)fchmod(fd, old.st_mode & 07777);
    }
}

bool file_draft_write_for(file_draft *draft, const char *path, const void *bytes, size_t length) {
    g_autofree char *folder = g_path_get_dirname(path);
    file_drafts_sweep(folder);
    if (!file_draft_open(draft, folder)) {
        return false;
    }
    take_after(draft->fd, path);
    return write_all(draft->fd, bytes, length) && fsync(draft->fd) == 0;
}

/* A link cannot replace a file, so a draft needs a name for the moment before its rename. */
bool file_draft_name(file_draft *draft) {
    if (draft->path) {
        return true;
    }
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path = g_strconcat(draft->folder, "/" DRAFT_PREFIX, unique, NULL);
    g_autofree char *open_path = g_strdup_printf(OWN_DESCRIPTORS "/%d", draft->fd);
    if (linkat(AT_FDCWD, open_path, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0) {
        return false;
    }
    draft->path = g_steal_pointer(&path);
    return true;
}

bool file_draft_publish(file_draft *draft, const char *path) {
    if (!file_draft_name(draft) || g_rename(draft->path, path) != 0) {
        return false;
    }
    g_clear_pointer(&draft->path, g_free);
    return true;
}

void file_draft_clear(file_draft *draft) {
    if (draft->path) {
        (void)g_unlink(draft->path);
    }
    if (draft->fd >= 0) {
        close(draft->fd);
    }
    g_free(draft->path);
    g_free(draft->folder);
    *draft = FILE_DRAFT_NONE;
}

static void remove_if_abandoned(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    int fd = g_open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW, 0);
    if (fd < 0) {
        return;
    }
    if (flock(fd, LOCK_SH | LOCK_NB) == 0) {
        (void)g_unlink(path);
    }
    close(fd);
}

void file_drafts_sweep(const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        if (g_str_has_prefix(name, DRAFT_PREFIX)) {
            remove_if_abandoned(folder, name);
        }
    }
}
