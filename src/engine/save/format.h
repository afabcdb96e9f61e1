/* A save as bytes. Games keep these for years, so no number here may change its meaning.
 *
 * It is little-endian: the magic, a 64-bit checksum of all that follows, the version and the parts
 * in 32 bits each, and then entries. An entry is its type and the size of its body, in 32 bits
 * each, and a body of 64-bit words. Ids stand for names, and numbers are doubles. A reader passes
 * over the types and the words that it does not know, so adding either needs no new version. */
#ifndef EAR_ENGINE_SAVE_FORMAT_H
#define EAR_ENGINE_SAVE_FORMAT_H

#include <earshot/save.h>

#define EAR_SAVE_MAGIC "EARSAVE\x1A"
#define EAR_SAVE_VERSION 1
#define EAR_SAVE_HEADER_BYTES 24
#define EAR_SAVE_MAX_WORDS 4
#define EAR_SAVE_MAX_ENTRY_BYTES (8 + 8 * (size_t)EAR_SAVE_MAX_WORDS)

/* Each with its words. */
typedef enum ear_save_entry_type {
    EAR_SAVED_VOLUME = 1, /* bus, slider */
    EAR_SAVED_MONO,       /* none: it is on */
    EAR_SAVED_LANGUAGE,   /* value */
    EAR_SAVED_OFFSETS,    /* device, and the seconds for audio, input and video */
    EAR_SAVED_SWITCH,     /* switch, value */
    EAR_SAVED_PARAMETER,  /* parameter, number */
    EAR_SAVED_SNAPSHOT,   /* snapshot: it is on */
    /* These three are the steps of the next music's bookmark. */
    EAR_SAVED_CASE,  /* SWITCH=VALUE, or `other` */
    EAR_SAVED_CHILD, /* the path of its first file; its place among the children with that one */
    EAR_SAVED_ROUND, /* the round */
    EAR_SAVED_MUSIC, /* event, ticks, flags */
    EAR_SAVED_TYPE_END
} ear_save_entry_type;

enum {
    EAR_SAVED_PAUSED = 1,
    EAR_SAVED_AT_ITEM = 2, /* the bookmark led as far as one can */
};

typedef struct ear_save_entry {
    ear_save_entry_type type;
    uint64_t words[EAR_SAVE_MAX_WORDS];
} ear_save_entry;

uint64_t ear_word_of_number(double number);
double ear_number_of_word(uint64_t word);

/* `length` starts at EAR_SAVE_HEADER_BYTES, and `bytes` must have room for all that is written. */
typedef struct ear_save_writer {
    unsigned char *bytes;
    size_t length;
} ear_save_writer;

void ear_save_write(ear_save_writer *writer, ear_save_entry entry);
void ear_save_seal(ear_save_writer *writer, ear_save_parts parts);

typedef struct ear_save_reader {
    const unsigned char *next;
    size_t left;
    uint32_t parts;
    bool is_damaged; /* an entry was cut short */
} ear_save_reader;

/* Checks the header and the checksum. Fails with EAR_ERROR_DAMAGED or _VERSION. */
ear_result ear_save_open(ear_save_reader *reader, const void *save, size_t bytes);

/* The next entry of a known type. False at the end, or at damage. */
bool ear_save_read(ear_save_reader *reader, ear_save_entry *entry);

#endif
