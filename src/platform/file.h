/* Files: a bank as a reader, and a capture as a sink. One thread at a time may use each. */
#ifndef EAR_PLATFORM_FILE_H
#define EAR_PLATFORM_FILE_H

#include <earshot/engine.h>

/* Opens a UTF-8 path, or fails with EAR_ERROR_READ or _MEMORY. */
ear_result ear_file_open(ear_reader *reader, const char *path, const ear_allocator *allocator);

/* Only for a reader from ear_file_open. A zeroed one is ignored. */
void ear_file_close(ear_reader *reader, const ear_allocator *allocator);

/* A number that changes when the file does, or 0 if there is no file. */
uint64_t ear_file_stamp(const char *path);

typedef struct ear_sink {
    intptr_t handle;
} ear_sink;

/* Makes or empties the file. Nothing is buffered, so what is written outlives a crash. */
bool ear_sink_open(ear_sink *sink, const char *path);
bool ear_sink_write(ear_sink sink, const void *bytes, size_t length);
void ear_sink_close(ear_sink sink);

#endif
