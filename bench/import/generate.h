/* A made-up Perfect World client, with as many files as a real one. */
#ifndef EAR_BENCH_IMPORT_GENERATE_H
#define EAR_BENCH_IMPORT_GENERATE_H

#include <stdbool.h>

#define CLIENT_SKILLS 2850
#define CLIENT_EFFECTS 5500
#define CLIENT_SOUNDS 2000
#define CLIENT_ROWS 400

/* `scale` times that many. The headers are always loose. It aborts if it cannot write. */
void generate_client(const char *folder, unsigned scale, bool is_packed);

#endif
