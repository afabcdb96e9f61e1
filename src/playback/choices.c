#include "playback/choices.h"

#include "base/random.h"

enum {
    MEMORIES_PER_OBJECT = 2,
    SPARE_MEMORIES = 4096,
    SHUFFLE_ROUNDS = 6,
    SHUFFLE_TRIES = 64
};

void ear_choices_init(ear_choices *choices, ear_arena *arena, uint32_t object_count) {
    uint32_t capacity = object_count * MEMORIES_PER_OBJECT + SPARE_MEMORIES;
    choices->memories = EAR_NEW(arena, ear_choice_memory, capacity);
    choices->buckets = EAR_NEW(arena, uint32_t, capacity);
    choices->use_links = EAR_NEW(arena, ear_link, capacity);
    ear_pool_init(&choices->pool, arena, capacity);
}

/* The link that leads to a memory, or that would. */
static uint32_t *find(ear_choices *choices, ear_object object, uint32_t node) {
    uint32_t *link = &choices->buckets[ear_random_below(object.bits, node, choices->pool.capacity)];
    while (*link != 0) {
        ear_choice_memory *memory = &choices->memories[*link - 1];
        if (memory->object.bits == object.bits && memory->node == node) {
            break;
        }
        link = &memory->next_in_bucket;
    }
    return link;
}

static uint32_t take_memory(ear_choices *choices) {
    uint32_t index = ear_pool_take(&choices->pool);
    if (index == EAR_NONE) {
        index = choices->by_use.first;
        const ear_choice_memory *oldest = &choices->memories[index];
        *find(choices, oldest->object, oldest->node) = oldest->next_in_bucket;
        ear_list_remove(&choices->by_use, choices->use_links, index);
    }
    return index;
}

static ear_history *recall(ear_choices *choices, ear_object object, uint32_t node) {
    uint32_t index = *find(choices, object, node) - 1;
    if (index == EAR_NONE) {
        index = take_memory(choices);
        choices->memories[index] = (ear_choice_memory){.object = object, .node = node};
        *find(choices, object, node) = index + 1;
    } else {
        ear_list_remove(&choices->by_use, choices->use_links, index);
    }
    ear_list_append(&choices->by_use, choices->use_links, index);
    return &choices->memories[index].history;
}

/* The child at a place in the order that a key stands for. A Feistel network permutes a power of
 * two, and is applied again until it lands on a child, so no order needs storing. */
static uint32_t shuffled(uint32_t key, uint32_t place, uint32_t count) {
    unsigned half_bits = 2;
    while ((UINT64_C(1) << (2 * half_bits)) < count) {
        half_bits++;
    }
    uint32_t mask = (1U << half_bits) - 1;
    do {
        for (uint64_t round = 0; round < SHUFFLE_ROUNDS; round++) {
            uint32_t low = place & mask;
            uint32_t noise = (uint32_t)ear_random(key, round << 32 | low);
            place = low << half_bits | (((place >> half_bits) ^ noise) & mask);
        }
    } while (place >= count);
    return place;
}

static uint32_t pick_shuffled(ear_history *history, uint32_t count, uint64_t seed) {
    if (history->turn == 0 || history->turn == count) {
        uint32_t last = history->turn > 0 ? shuffled(history->key, count - 1, count) : EAR_NONE;
        uint64_t tries = 0;
        do {
            history->key = (uint32_t)ear_random(seed, tries++);
        } while (shuffled(history->key, 0, count) == last && tries < SHUFFLE_TRIES);
        history->turn = 0;
    }
    return shuffled(history->key, history->turn++, count);
}

static uint32_t pick_another(ear_history *history, uint32_t count, uint64_t seed) {
    uint32_t choices = history->turn > 0 ? count - 1 : count;
    uint32_t child = (history->turn + ear_random_below(seed, 0, choices)) % count;
    history->turn = child + 1;
    return child;
}

static uint32_t pick_next(ear_history *history, uint32_t count) {
    uint32_t child = history->turn % count;
    history->turn = child + 1;
    history->key++;
    return child;
}

static uint32_t pick_by_weight(const ear_bank_link *links, uint32_t count, uint64_t seed) {
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += links[i].weight;
    }
    double target = total * ear_random_unit(seed, 0);
    uint32_t child = 0;
    double passed = links[0].weight;
    while (passed <= target && child + 1 < count) {
        passed += links[++child].weight;
    }
    return child;
}

ear_pick ear_choices_pick(ear_choices *choices, const ear_bank *bank, const ear_bank_node *node,
                          ear_object object, uint64_t seed) {
    ear_pick pick = {.link = node->children.first};
    uint32_t count = node->children.count;
    if (count == 1) {
        return pick;
    }
    if (node->flags & EAR_NODE_WEIGHTED) {
        pick.link += pick_by_weight(&bank->links[pick.link], count, seed);
        return pick;
    }
    ear_history *history = recall(choices, object, (uint32_t)(node - bank->nodes));
    pick.before = *history;
    if (node->kind == EAR_NODE_SHUFFLE) {
        pick.link += pick_shuffled(history, count, seed);
    } else if (node->kind == EAR_NODE_CYCLE) {
        pick.link += pick_next(history, count);
    } else {
        pick.link += pick_another(history, count, seed);
    }
    pick.after = *history;
    return pick;
}

void ear_choices_take_back(ear_choices *choices, const ear_bank *bank, const ear_bank_node *node,
                           ear_object object, const ear_pick *pick) {
    if (pick->after.turn == 0) {
        return;
    }
    ear_history *history = recall(choices, object, (uint32_t)(node - bank->nodes));
    bool is_latest = history->turn == pick->after.turn && history->key == pick->after.key;
    if (node->kind == EAR_NODE_CYCLE ? history->key >= pick->after.key : is_latest) {
        *history = pick->before;
    }
}
