/* The page: everything under web/, which embed.cmake builds into the program. Any thread. */
#ifndef EAR_TOOLS_EDITOR_WEB_FILES_H
#define EAR_TOOLS_EDITOR_WEB_FILES_H

#include <glib.h>

typedef struct web_file {
    const char *path; /* from web/, with a slash before it */
    const unsigned char *bytes;
    size_t length;
} web_file;

/* Up to one with no path. */
extern const web_file WEB_FILES[];

/* NULL if there is no such file. The caller frees it. */
GBytes *web_file_bytes(const char *path);

const char *web_file_type(const char *path);

#endif
