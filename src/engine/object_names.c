#include "engine/object_names.h"

#include "base/random.h"
#include "command/record.h"

#include <string.h>

void ear_object_names_init(ear_object_names *names, ear_arena *arena, uint32_t slot_count) {
    names->slots = EAR_NEW(arena, ear_object_name, slot_count);
    names->labels = EAR_NEW(arena, ear_object_label, slot_count);
    names->buckets = EAR_NEW(arena, uint32_t, slot_count);
    names->count = slot_count;
}

/* The link that leads to the name's slot, or that would. */
static uint32_t *find(ear_object_names *names, ear_id name) {
    uint32_t *link = &names->buckets[ear_random_below(name, 0, names->count)];
    while (*link != 0 && names->slots[*link].name != name) {
        link = &names->slots[*link].next_in_bucket;
    }
    return link;
}

ear_object ear_object_names_find(ear_object_names *names, ear_id name) {
    return names->slots[*find(names, name)].object;
}

void ear_object_names_add(ear_object_names *names, ear_id name, ear_object object) {
    names->slots[ear_slot_of(object.bits)] = (ear_object_name){.name = name, .object = object};
    *find(names, name) = ear_slot_of(object.bits);
}

void ear_object_names_keep_text(ear_object_names *names, ear_object object, ear_slice text) {
    ear_object_label *label = &names->labels[ear_slot_of(object.bits)];
    *label = (ear_object_label){.object = object};
    memcpy(label->text, text.start,
           text.length < sizeof label->text ? text.length : sizeof label->text - 1);
}

ear_object_label ear_object_names_label(const ear_object_names *names, ear_object object) {
    uint32_t slot = ear_slot_of(object.bits);
    bool is_kept = slot < names->count && names->labels[slot].object.bits == object.bits;
    return is_kept ? names->labels[slot] : (ear_object_label){.object = object};
}

void ear_object_names_forget(ear_object_names *names, ear_object object) {
    ear_object_name *slot = &names->slots[ear_slot_of(object.bits)];
    if (slot->object.bits != 0) {
        *find(names, slot->name) = slot->next_in_bucket;
        *slot = (ear_object_name){0};
    }
}
