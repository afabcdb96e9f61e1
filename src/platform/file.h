/* A bank on disk, as a reader. One thread at a time may use it. */
#ifndef EAR_PLATFORM_FILE_H
#define EAR_PLATFORM_FILE_H

#include <earshot/engine.h>

/* Opens a UTF-8 path, or fails with EAR_ERROR_READ or _MEMORY. */
ear_result ear_file_open(ear_reader *reader, const char *path, const ear_allocator *allocator);

/* Only for a reader from ear_file_open. A zeroed one is ignored. */
void ear_file_close(ear_reader *reader, const ear_allocator *allocator);

#endif
