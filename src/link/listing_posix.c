#include "link/listing.h"

#include "link/listing_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>

enum {
    MOST_NAME_BYTES = 96
};

/* iOS has no getentropy, nor has Android before version 9. */
#if defined(__APPLE__) || defined(__ANDROID__)
bool ear_system_random(unsigned char *bytes, size_t length) {
    arc4random_buf(bytes, length);
    return true;
}
#else
#include <sys/random.h>

bool ear_system_random(unsigned char *bytes, size_t length) {
    return getentropy(bytes, length) == 0;
}
#endif

static void remove_if_stale(int folder, const char *name) {
    const char *suffix = strrchr(name, '.');
    int file = suffix && strcmp(suffix, EAR_LISTING_SUFFIX) == 0
                   ? openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK)
                   : -1;
    if (file >= 0) {
        if (flock(file, LOCK_SH | LOCK_NB) == 0) {
            unlinkat(folder, name, 0);
        }
        close(file);
    }
}

static int open_private_folder(void) {
    char path[EAR_LISTING_MAX_PATH_BYTES];
    if (!ear_listing_folder(path)) {
        return -1;
    }
    mkdir(path, S_IRWXU);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW);
    if (folder >= 0 && !ear_listing_folder_is_private(folder)) {
        close(folder);
        return -1;
    }
    DIR *entries = folder >= 0 ? opendir(path) : NULL;
    if (entries) {
        for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
            remove_if_stale(folder, entry->d_name);
        }
        closedir(entries);
    }
    return folder;
}

/* It gets its name only once it is whole and locked. */
bool ear_listing_add(ear_listing *listing, const ear_link_address *address, const char *name) {
    char draft[sizeof listing->name];
    char text[EAR_LISTING_MAX_BYTES];
    int length = snprintf(text, sizeof text, "%s\n%.*s\n", address->token, MOST_NAME_BYTES, name);
    snprintf(draft, sizeof draft, "%u.new", address->port);
    snprintf(listing->name, sizeof listing->name, "%u" EAR_LISTING_SUFFIX, address->port);
    int folder = open_private_folder();
    if (folder < 0) {
        return false;
    }
    int file = openat(folder, draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW,
                      S_IRUSR | S_IWUSR);
    if (file >= 0 && flock(file, LOCK_EX | LOCK_NB) == 0 &&
        write(file, text, (size_t)length) == length &&
        renameat(folder, draft, folder, listing->name) == 0) {
        listing->is_listed = true;
        listing->folder = folder;
        listing->file = file;
        return true;
    }
    if (file >= 0) {
        unlinkat(folder, draft, 0);
        close(file);
    }
    close(folder);
    return false;
}

void ear_listing_remove(ear_listing *listing) {
    if (listing->is_listed) {
        unlinkat(listing->folder, listing->name, 0);
        close(listing->file);
        close(listing->folder);
    }
    *listing = (ear_listing){0};
}
