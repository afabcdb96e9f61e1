/* All that `load` can name, in one numbering: events (as they are), then values, then groups. */
#ifndef EAR_BANK_REFERENCE_H
#define EAR_BANK_REFERENCE_H

#include "bank/bank.h"

static inline uint32_t ear_value_reference(const ear_bank *bank, uint32_t value) {
    return bank->header->events.count + value;
}

static inline uint32_t ear_group_reference(const ear_bank *bank, uint32_t group) {
    return ear_value_reference(bank, bank->header->values.count) + group;
}

static inline uint32_t ear_reference_count(const ear_bank *bank) {
    return ear_group_reference(bank, bank->header->groups.count);
}

/* The value or the group that a reference stands for, or NULL if it is another kind. */
static inline const ear_bank_value *ear_referenced_value(const ear_bank *bank, uint32_t reference) {
    uint32_t value = reference - ear_value_reference(bank, 0);
    return value < bank->header->values.count ? &bank->values[value] : NULL;
}

static inline const ear_bank_group *ear_referenced_group(const ear_bank *bank, uint32_t reference) {
    uint32_t group = reference - ear_group_reference(bank, 0);
    return group < bank->header->groups.count ? &bank->groups[group] : NULL;
}

static inline uint32_t ear_group_size(const ear_bank_group *group) {
    return group->values.count + group->events.count;
}

/* A group's members as references, its values first. */
static inline uint32_t ear_group_member(const ear_bank *bank, const ear_bank_group *group,
                                        uint32_t place) {
    return place < group->values.count
               ? ear_value_reference(bank, bank->indices[group->values.first + place])
               : bank->indices[group->events.first + place - group->values.count];
}

/* The events that a reference's `do` plays, in `indices`. None for a value or a group. */
static inline ear_span ear_played_events(const ear_bank *bank, uint32_t reference) {
    return reference < bank->header->events.count ? bank->events[reference].played
                                                  : (ear_span){0, 0};
}

/* For places up to ear_played_events' count: those events, and last the reference itself. */
static inline uint32_t ear_reached_by(const ear_bank *bank, uint32_t reference, uint32_t place) {
    ear_span played = ear_played_events(bank, reference);
    return place < played.count ? bank->indices[played.first + place] : reference;
}

#define EAR_FOR_EACH_REACHED(place, bank, reference)                                               \
    for (uint32_t place = 0; (place) <= ear_played_events((bank), (reference)).count; (place)++)

static inline const char *ear_reference_name(const ear_bank *bank, uint32_t reference) {
    const ear_bank_value *value = ear_referenced_value(bank, reference);
    const ear_bank_group *group = ear_referenced_group(bank, reference);
    if (value) {
        return ear_bank_text(bank, value->name);
    }
    return ear_bank_text(bank, group ? group->name : bank->events[reference].name);
}

#endif
