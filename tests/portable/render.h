/* An offline engine whose sound and notices go into hashes, which every platform must agree on. It
 * needs only the public API and standard C. */
#ifndef EAR_TESTS_PORTABLE_RENDER_H
#define EAR_TESTS_PORTABLE_RENDER_H

#include <earshot/earshot.h>

typedef struct render {
    ear_engine *engine;
    uint32_t rate_hz;
    uint64_t frames;
    uint64_t notices;
    uint64_t sound_hash;
    uint64_t notice_hash;
} render;

/* On failure it says why, and `engine` is NULL. The caller destroys the engine. */
render render_start(ear_config config, const char *bank_path);

void render_until(render *out, uint64_t clock_frame);

/* One line, with the counts and the hashes. */
void render_print(const render *out, const char *name);

#endif
