#include "memory/disk.h"

#include "base/memory.h"

#include <pthread.h>

struct disk {
    char *bytes;
    size_t length;
    ear_bank bank;
    GHashTable *file_at; /* from a page's offset to its file's record */

    pthread_mutex_t mutex; /* over the rest */
    pthread_cond_t allowed;
    size_t allowance;
    bool is_blocked;
    GPtrArray *log; /* a path for each page */
    disk_fault fault;
    uint64_t faulty_from_bytes; /* within the media */
    uint64_t faulty_until_bytes;
};

static bool copy(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const disk *drive = user;
    if (offset_bytes + bytes > drive->length) {
        return false;
    }
    memcpy(into, drive->bytes + offset_bytes, bytes);
    return true;
}

static void log_when_allowed(disk *drive, const ear_bank_file *file) {
    while (drive->allowance == 0) {
        drive->is_blocked = true;
        pthread_cond_wait(&drive->allowed, &drive->mutex);
    }
    drive->allowance -= drive->allowance != DISK_UNLIMITED;
    g_ptr_array_add(drive->log, (char *)ear_bank_text(&drive->bank, file->path));
}

static bool read_with_faults(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    disk *drive = user;
    uint64_t media_bytes = offset_bytes - drive->bank.header->table_bytes;
    const ear_bank_file *file = g_hash_table_lookup(drive->file_at, &media_bytes);
    pthread_mutex_lock(&drive->mutex);
    if (file) {
        log_when_allowed(drive, file);
    }
    bool is_hit =
        media_bytes >= drive->faulty_from_bytes && media_bytes < drive->faulty_until_bytes;
    disk_fault fault = is_hit ? drive->fault : DISK_WORKS;
    pthread_mutex_unlock(&drive->mutex);
    if (fault == DISK_FAILS || !copy(drive, offset_bytes, into, bytes)) {
        return false;
    }
    if (fault == DISK_CORRUPTS) {
        ((unsigned char *)into)[bytes / 2] ^= 1U;
    }
    return true;
}

disk *disk_open(const char *bank_path) {
    disk *drive = g_new0(disk, 1);
    ear_allocator allocator = ear_system_allocator();
    assert_true(g_file_get_contents(bank_path, &drive->bytes, &drive->length, NULL));
    assert_int_equal(ear_bank_open(&drive->bank, &(ear_reader){drive, copy}, &allocator), EAR_OK);
    drive->file_at = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (uint32_t i = 0; i < drive->bank.header->files.count; i++) {
        const ear_bank_file *file = &drive->bank.files[i];
        for (uint32_t page = 0; page < ear_page_count(file->frames); page++) {
            const ear_bank_chunk *chunk = &drive->bank.pages[file->first_page + page];
            g_hash_table_insert(drive->file_at, (void *)&chunk->offset_bytes, (void *)file);
        }
    }
    pthread_mutex_init(&drive->mutex, NULL);
    pthread_cond_init(&drive->allowed, NULL);
    drive->allowance = DISK_UNLIMITED;
    drive->log = g_ptr_array_new();
    return drive;
}

void disk_close(disk *drive) {
    if (!drive) {
        return;
    }
    ear_allocator allocator = ear_system_allocator();
    ear_bank_close(&drive->bank, &allocator);
    g_hash_table_unref(drive->file_at);
    g_ptr_array_unref(drive->log);
    pthread_cond_destroy(&drive->allowed);
    pthread_mutex_destroy(&drive->mutex);
    g_free(drive->bytes);
    g_free(drive);
}

ear_reader disk_reader(disk *drive) {
    return (ear_reader){drive, read_with_faults};
}

const ear_bank *disk_bank(const disk *drive) {
    return &drive->bank;
}

static void break_chunks(disk *drive, disk_fault fault, const ear_bank_chunk *first,
                         uint32_t count) {
    pthread_mutex_lock(&drive->mutex);
    drive->fault = fault;
    drive->faulty_from_bytes = first->offset_bytes;
    drive->faulty_until_bytes = first[count - 1].offset_bytes + 1;
    pthread_mutex_unlock(&drive->mutex);
}

void disk_break(disk *drive, disk_fault fault, const char *file, uint32_t page) {
    uint32_t index = ear_bank_find_file(&drive->bank, file);
    assert_int_not_equal(index, EAR_NONE);
    const ear_bank_file *record = &drive->bank.files[index];
    const ear_bank_chunk *pages = &drive->bank.pages[record->first_page];
    if (page == DISK_EVERY_PAGE) {
        break_chunks(drive, fault, pages, ear_page_count(record->frames));
    } else {
        break_chunks(drive, fault, pages + page, 1);
    }
}

void disk_break_setups(disk *drive, disk_fault fault) {
    assert_int_equal(drive->bank.header->setups.count, 1);
    break_chunks(drive, fault, drive->bank.setups, 1);
}

void disk_allow(disk *drive, size_t pages) {
    pthread_mutex_lock(&drive->mutex);
    drive->allowance = pages;
    drive->is_blocked = drive->is_blocked && pages == 0;
    pthread_cond_signal(&drive->allowed);
    pthread_mutex_unlock(&drive->mutex);
}

bool disk_is_blocked(disk *drive) {
    pthread_mutex_lock(&drive->mutex);
    bool is_blocked = drive->is_blocked;
    pthread_mutex_unlock(&drive->mutex);
    return is_blocked;
}

size_t disk_reads(disk *drive, const char *file) {
    size_t count = 0;
    pthread_mutex_lock(&drive->mutex);
    for (guint i = 0; i < drive->log->len; i++) {
        count += !file || g_str_equal(drive->log->pdata[i], file);
    }
    pthread_mutex_unlock(&drive->mutex);
    return count;
}

const char *disk_order(disk *drive, sandbox *box) {
    GString *text = g_string_new(NULL);
    pthread_mutex_lock(&drive->mutex);
    for (guint i = 0; i < drive->log->len; i++) {
        if (i == 0 || drive->log->pdata[i] != drive->log->pdata[i - 1]) {
            g_string_append_printf(text, "%s%s", i > 0 ? " " : "", (char *)drive->log->pdata[i]);
        }
    }
    pthread_mutex_unlock(&drive->mutex);
    return sandbox_keep(box, g_string_free(text, FALSE));
}

void disk_forget_reads(disk *drive) {
    pthread_mutex_lock(&drive->mutex);
    g_ptr_array_set_size(drive->log, 0);
    pthread_mutex_unlock(&drive->mutex);
}
