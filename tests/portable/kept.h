/* A scene that a test rendered, kept in a form that needs no tools to play: a kept_scene, and then
 * a kept_command for each command. All the platforms are little-endian, and align these alike. */
#ifndef EAR_TESTS_PORTABLE_KEPT_H
#define EAR_TESTS_PORTABLE_KEPT_H

#include <earshot/earshot.h>

typedef struct kept_scene {
    char bank[64]; /* the name of a file in the same folder */
    uint64_t frames;
    uint64_t seed;
    double io_delay_s;
    uint32_t commands; /* these two as in ear_config */
    uint32_t objects;
} kept_scene;

typedef struct kept_command {
    unsigned char data[offsetof(ear_command_data, on) + 1]; /* all but the pointer at its end */
    char object[64];                                        /* "" for none */
    char signal[64];
} kept_command;

#endif
