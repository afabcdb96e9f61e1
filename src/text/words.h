/* Splits a command into words. Nothing here allocates, and any thread may call it. */
#ifndef EAR_TEXT_WORDS_H
#define EAR_TEXT_WORDS_H

#include "text/quantity.h"

/* VALUE or KEY=VALUE. Quotes may surround the whole or the value, and blanks the `=`. */
typedef struct ear_word {
    ear_slice whole; /* as it was written */
    ear_slice key;   /* empty for a bare value */
    ear_slice value;
} ear_word;

/* Takes a word, and the blanks after it, from text that is trimmed and not empty. Even after a
 * failure, `whole` is the text to blame. */
bool ear_take_word(ear_slice *rest, ear_word *word, ear_message *why);

/* Where the word is a number and the next is its unit, as in "250 ms", takes that into the word. */
void ear_take_unit(ear_slice *rest, ear_quantity quantity, ear_word *word);

/* Likewise for numbers with commas between, as in "1 m, 30 m". */
void ear_take_list(ear_slice *rest, ear_quantity quantity, ear_word *word);

#endif
