/* Cooks the project in a sandbox. All that these return belongs to the sandbox. */
#ifndef EAR_TESTS_COOKING_H
#define EAR_TESTS_COOKING_H

#include "bank/bank.h"
#include "support/sound.h"

typedef struct cooked {
    ear_bank bank; /* opened from `bytes`, as the runtime would */
    const char *bytes;
    size_t length;
    const char *header;
    const char *messages;
} cooked;

/* These write earshot.yaml. The first fails the test on an error; the second if there is none. */
const cooked *cook_yaml(sandbox *box, const char *yaml);
const char *cook_errors(sandbox *box, const char *yaml);

/* Writes a short file for each name between spaces. Each differs, and takes 4,000 bytes. */
void save_clips(sandbox *box, const char *names);

/* These fail the test if there is no such thing. */
const ear_bank_event *event_named(const ear_bank *bank, const char *name);
const ear_bank_node *root_of(const ear_bank *bank, const char *event);
const ear_bank_node *child_of(const ear_bank *bank, const ear_bank_node *node, uint32_t index);
const ear_bank_file *file_named(const ear_bank *bank, const char *path);
const ear_bank_timeline *timeline_of(const ear_bank *bank, const ear_bank_node *node);

static inline const ear_bank_extra *extra_of(const ear_bank *bank, const ear_bank_node *node) {
    return &bank->extras[node->extra];
}

#define assert_ticks(ticks, seconds) assert_int_equal(ticks, ear_ticks_of_seconds(seconds))

#endif
