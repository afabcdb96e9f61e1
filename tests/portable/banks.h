/* The banks that the building machine has cooked: scene.bank, and small.bank, whose one event
 * `compressed` is Vorbis. A test's state is their folder. */
#ifndef EAR_TESTS_PORTABLE_BANKS_H
#define EAR_TESTS_PORTABLE_BANKS_H

typedef struct path {
    char text[1024];
} path;

path join(const char *folder, const char *name);

/* Writes over what is there, in place. */
void copy_bank(void **state, const char *name, const char *to);

/* A group's set-up, which takes the folder from EARSHOT_BANKS. */
int find_banks(void **state);

#endif
