/* Doubly linked lists of indices. The links lie in an array beside the items, which several lists
 * can share if no item is in two. A zeroed list is empty. */
#ifndef EAR_BASE_LIST_H
#define EAR_BASE_LIST_H

#include "base/maths.h"
#include "base/memory.h"

typedef struct ear_link {
    uint32_t previous;
    uint32_t next;
} ear_link;

typedef struct ear_list {
    uint32_t first;
    uint32_t last;
    uint32_t count;
} ear_list;

static inline uint32_t ear_list_first(const ear_list *list) {
    return list->count > 0 ? list->first : EAR_NONE;
}

static inline void ear_list_append(ear_list *list, ear_link *links, uint32_t item) {
    links[item] = (ear_link){list->count > 0 ? list->last : EAR_NONE, EAR_NONE};
    *(list->count > 0 ? &links[list->last].next : &list->first) = item;
    list->last = item;
    list->count++;
}

/* The item keeps its own links, so the current item of EAR_FOR_EACH may be removed. */
static inline void ear_list_remove(ear_list *list, ear_link *links, uint32_t item) {
    ear_link link = links[item];
    *(link.previous != EAR_NONE ? &links[link.previous].next : &list->first) = link.next;
    *(link.next != EAR_NONE ? &links[link.next].previous : &list->last) = link.previous;
    list->count--;
}

/* A list with links of its own, which an item can be asked about. */
typedef struct ear_set {
    ear_list list;
    ear_link *links;
    bool *has;
} ear_set;

static inline void ear_set_init(ear_set *set, ear_arena *arena, uint32_t capacity) {
    *set = (ear_set){.links = EAR_RESERVE(arena, ear_link, capacity)};
    set->has = EAR_NEW(arena, bool, capacity);
}

/* An item that is in already keeps its place. */
static inline void ear_set_include(ear_set *set, uint32_t item, bool is_in) {
    if (is_in && !set->has[item]) {
        ear_list_append(&set->list, set->links, item);
    } else if (!is_in && set->has[item]) {
        ear_list_remove(&set->list, set->links, item);
    }
    set->has[item] = is_in;
}

#define EAR_FOR_EACH_IN_SET(item, set) EAR_FOR_EACH(item, &(set)->list, (set)->links)

#define EAR_FOR_EACH(item, list, links)                                                            \
    for (uint32_t item = ear_list_first(list); (item) != EAR_NONE; (item) = (links)[item].next)

#endif
