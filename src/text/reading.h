/* The values in a command: names, words, amounts and lists. Each function takes the word in hand,
 * and more if the value goes on. It returns false after saying why, and what is to blame. */
#ifndef EAR_TEXT_READING_H
#define EAR_TEXT_READING_H

#include "text/parse.h"
#include "text/words.h"

typedef struct ear_reading {
    ear_word word;  /* the one in hand */
    ear_slice rest; /* what follows it */
    ear_parsed_command *parsed;
    ear_message *why;
} ear_reading;

/* Takes the next word in hand. There must be one. */
bool ear_read_word(ear_reading *reading);

bool ear_read_name(ear_reading *reading, ear_slice name, ear_slice *text, ear_id *id);

/* `words` has NULL in the places that may not be chosen, and `expected` lists the others. */
bool ear_read_choice(ear_reading *reading, const char *const *words, size_t count,
                     const char *expected, uint32_t *place);

bool ear_read_amount(ear_reading *reading, ear_quantity quantity, double *amount);

/* `count` amounts with commas between, for which `form` is an example. */
bool ear_read_list(ear_reading *reading, ear_quantity quantity, const char *form, float *amounts,
                   size_t count);

/* Three words, X Y Z. */
bool ear_read_coordinates(ear_reading *reading, ear_vector *vector);

#endif
