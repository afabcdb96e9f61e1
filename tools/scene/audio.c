#include "scene/audio.h"

#include "base/memory.h"
#include "common/file_draft.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#define PROJECT_FILE "earshot.yaml"

static bool read_bank(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    for (size_t done = 0; done < bytes;) {
        ssize_t got =
            pread(fileno(user), (char *)into + done, bytes - done, (off_t)(offset_bytes + done));
        if (got <= 0) {
            return false;
        }
        done += (size_t)got;
    }
    return true;
}

ear_reader audio_reader(FILE *file) {
    return (ear_reader){file, read_bank};
}

char *audio_project_folder(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return g_strdup(path);
    }
    g_autofree char *name = g_path_get_basename(path);
    return g_ascii_strcasecmp(name, PROJECT_FILE) == 0 ? g_path_get_dirname(path) : NULL;
}

static FILE *open_nameless(void) {
    g_auto(file_draft) draft = FILE_DRAFT_NONE;
    FILE *file = file_draft_open(&draft, g_get_tmp_dir()) ? fdopen(draft.fd, "w+b") : NULL;
    if (file) {
        draft.fd = -1; /* the stream has it, and clearing the draft takes away any name */
    }
    return file;
}

static bool cook_into_file(audio_bank *audio, cooked_project *project, diagnostics *list) {
    audio->file = open_nameless();
    if (audio->file && !cook_write_bank(project, audio->file, list)) {
        return false;
    }
    if (!audio->file || fflush(audio->file) != 0 || ferror(audio->file)) {
        int error = errno;
        diagnose_error(list, (text_place){g_get_tmp_dir(), 0, 0},
                       "cannot write a temporary bank: %s (TMPDIR chooses the folder)",
                       g_strerror(error));
        return false;
    }
    return true;
}

static bool open_bank_file(audio_bank *audio, diagnostics *list) {
    text_place place = {audio->path, 0, 0};
    if (g_file_test(audio->path, G_FILE_TEST_EXISTS) &&
        !g_file_test(audio->path, G_FILE_TEST_IS_REGULAR)) {
        diagnose_error(list, place, "it is neither a bank nor a project's folder");
        return false;
    }
    audio->file = g_fopen(audio->path, "rb");
    if (!audio->file) {
        diagnose_error(list, place, "cannot read it: %s", g_strerror(errno));
    }
    return audio->file != NULL;
}

static bool succeeded(const audio_bank *audio, ear_result result, diagnostics *list) {
    if (result != EAR_OK) {
        diagnose_error(list, (text_place){audio->path, 0, 0}, "%s%s", ear_result_text(result),
                       result == EAR_ERROR_NOT_A_BANK ? "; give a bank or a project's folder" : "");
    }
    return result == EAR_OK;
}

static bool open_tables(audio_bank *audio, diagnostics *list) {
    ear_reader reader = audio_reader(audio->file);
    ear_allocator allocator = ear_system_allocator();
    ear_result result = ear_bank_open(&audio->tables, &reader, &allocator);
    char magic[sizeof audio->tables.header->magic];
    if (result == EAR_ERROR_READ && fread(magic, 1, sizeof magic, audio->file) < sizeof magic &&
        feof(audio->file)) {
        result = EAR_ERROR_NOT_A_BANK; /* too short to be one, which a reader cannot tell */
    }
    return succeeded(audio, result, list);
}

audio_bank *audio_of_project(cooked_project *project, const char *folder, diagnostics *list) {
    g_autoptr(audio_bank) audio = g_new(audio_bank, 1);
    *audio = (audio_bank){.path = g_strdup(folder), .is_project = true};
    bool is_open = cook_into_file(audio, project, list) && open_tables(audio, list);
    return is_open ? g_steal_pointer(&audio) : NULL;
}

audio_bank *audio_open(const char *path, diagnostics *list, media_progress progress, void *user) {
    g_autofree char *folder = audio_project_folder(path);
    if (folder) {
        g_autoptr(cooked_project) project = cook_project(folder, list, progress, user);
        return project ? audio_of_project(project, folder, list) : NULL;
    }
    g_autoptr(audio_bank) audio = g_new(audio_bank, 1);
    *audio = (audio_bank){.path = g_strdup(path)};
    return open_bank_file(audio, list) && open_tables(audio, list) ? g_steal_pointer(&audio) : NULL;
}

void audio_free(audio_bank *audio) {
    if (!audio) {
        return;
    }
    ear_allocator allocator = ear_system_allocator();
    ear_bank_close(&audio->tables, &allocator);
    if (audio->file) {
        (void)fclose(audio->file);
    }
    g_free(audio->path);
    g_free(audio);
}

bool audio_same_bank(const ear_bank *one, const ear_bank *other) {
    return one->header->table_bytes == other->header->table_bytes &&
           memcmp(one->header, other->header, one->header->table_bytes) == 0;
}

ear_engine *audio_start_engine(const audio_bank *audio, ear_config config, diagnostics *list) {
    config.reader = audio_reader(audio->file);
    ear_engine *engine = NULL;
    return succeeded(audio, ear_create(&config, &engine), list) ? engine : NULL;
}
