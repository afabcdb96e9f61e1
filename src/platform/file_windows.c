#include "platform/file.h"

#include "base/hash.h"

#include <wchar.h>
#include <windows.h>

enum {
    MOST_PATH_CHARACTERS = 4096,
    PREFIX_CHARACTERS = 8,
    MOST_BYTES_A_CALL = 1 << 30,
    /* A bank that is playing can still be written, renamed and deleted. */
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
};

/* A full path in the form that has no limit of 260 characters. It writes just before the path. */
static const wchar_t *without_length_limit(wchar_t *full) {
    if (wcsncmp(full, L"\\\\?\\", 4) == 0 || wcsncmp(full, L"\\\\.\\", 4) == 0) {
        return full;
    }
    if (wcsncmp(full, L"\\\\", 2) == 0) {
        return wmemcpy(full - 6, L"\\\\?\\UNC", 7);
    }
    return wmemcpy(full - 4, L"\\\\?\\", 4);
}

static HANDLE open_path(const char *path, DWORD access, DWORD disposition) {
    wchar_t given[MOST_PATH_CHARACTERS];
    wchar_t room[PREFIX_CHARACTERS + MOST_PATH_CHARACTERS];
    wchar_t *full = room + PREFIX_CHARACTERS;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given,
                             MOST_PATH_CHARACTERS)) {
        return INVALID_HANDLE_VALUE;
    }
    DWORD length = GetFullPathNameW(given, MOST_PATH_CHARACTERS, full, NULL);
    if (length == 0 || length >= MOST_PATH_CHARACTERS) {
        return INVALID_HANDLE_VALUE;
    }
    return CreateFileW(without_length_limit(full), access, SHARE_ALL, NULL, disposition,
                       FILE_ATTRIBUTE_NORMAL, NULL);
}

static DWORD one_call(size_t bytes) {
    return bytes < MOST_BYTES_A_CALL ? (DWORD)bytes : MOST_BYTES_A_CALL;
}

static bool read_at(void *file, uint64_t offset_bytes, void *into, size_t bytes) {
    if (offset_bytes > INT64_MAX || bytes > INT64_MAX - offset_bytes) {
        return false;
    }
    DWORD got = 0;
    for (size_t done = 0; done < bytes; done += got) {
        OVERLAPPED place = {0};
        place.Offset = (DWORD)(offset_bytes + done);
        place.OffsetHigh = (DWORD)((offset_bytes + done) >> 32);
        if (!ReadFile(file, (char *)into + done, one_call(bytes - done), &got, &place) ||
            got == 0) {
            return false;
        }
    }
    return true;
}

ear_result ear_file_open(ear_reader *reader, const char *path, const ear_allocator *allocator) {
    (void)allocator;
    HANDLE file = open_path(path, GENERIC_READ, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return EAR_ERROR_READ;
    }
    if (GetFileType(file) != FILE_TYPE_DISK) {
        CloseHandle(file);
        return EAR_ERROR_READ;
    }
    *reader = (ear_reader){.user = file, .read = read_at};
    return EAR_OK;
}

void ear_file_close(ear_reader *reader, const ear_allocator *allocator) {
    (void)allocator;
    if (reader->user) {
        CloseHandle(reader->user);
    }
    *reader = (ear_reader){0};
}

/* A copy keeps its source's time of writing, so the time of the last change counts too. */
uint64_t ear_file_stamp(const char *path) {
    HANDLE file = open_path(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
    if (file == INVALID_HANDLE_VALUE) {
        return 0;
    }
    BY_HANDLE_FILE_INFORMATION identity = {0};
    FILE_BASIC_INFO times = {0};
    GetFileInformationByHandle(file, &identity);
    GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times);
    CloseHandle(file);
    const int64_t facts[] = {identity.nFileIndexHigh,      identity.nFileIndexLow,
                             identity.nFileSizeHigh,       identity.nFileSizeLow,
                             times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart};
    return ear_checksum(facts, sizeof facts) | 1;
}

bool ear_sink_open(ear_sink *sink, const char *path) {
    HANDLE file = open_path(path, GENERIC_WRITE, CREATE_ALWAYS);
    sink->handle = (intptr_t)file;
    return file != INVALID_HANDLE_VALUE;
}

bool ear_sink_write(ear_sink sink, const void *bytes, size_t length) {
    DWORD wrote = 0;
    for (size_t done = 0; done < length; done += wrote) {
        if (!WriteFile((HANDLE)sink.handle, (const char *)bytes + done, one_call(length - done),
                       &wrote, NULL) ||
            wrote == 0) {
            return false;
        }
    }
    return true;
}

void ear_sink_close(ear_sink sink) {
    CloseHandle((HANDLE)sink.handle);
}
