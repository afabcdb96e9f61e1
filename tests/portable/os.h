/* What the tests need from the system, done without Earshot's own code for it. Paths are UTF-8. */
#ifndef EAR_TESTS_PORTABLE_OS_H
#define EAR_TESTS_PORTABLE_OS_H

#include "link/socket.h"

#include <stdio.h>

/* It may be there already. */
void os_make_folder(const char *path);

/* NULL on failure. */
FILE *os_open(const char *path, bool to_write);

bool os_seek(FILE *file, int64_t offset_bytes);
bool os_remove(const char *path);

/* Puts one file in the place of another, which may be open. */
bool os_replace(const char *from, const char *to);

/* A socket that blocks, to a port of 127.0.0.1, or EAR_NO_SOCKET. */
ear_socket os_connect(uint16_t port);

#endif
