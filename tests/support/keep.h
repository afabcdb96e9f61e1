/* Keeps the scenes that tests render, so that `./dev platforms` can play them on other platforms.
 */
#ifndef EAR_TESTS_KEEP_H
#define EAR_TESTS_KEEP_H

#include "scene/render.h"

/* Does nothing unless EARSHOT_KEEP_SCENES names a folder. It passes over a bank with Vorbis media,
 * whose last bits depend on how libvorbis was built. */
void keep_scene(const audio_bank *audio, const scene *script, render_options options,
                size_t frames);

#endif
