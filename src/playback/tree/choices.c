#include "playback/tree/choices.h"

#include "base/random.h"

enum {
    SHUFFLE_ROUNDS = 6,
    SHUFFLE_TRIES = 64
};

static uint32_t key_of(ear_chooser chooser) {
    return (uint32_t)(chooser.node - chooser.bank->nodes);
}

static ear_past_picks recall(ear_chooser chooser) {
    uint64_t bits = ear_memo_get(chooser.memo, chooser.object.bits, key_of(chooser));
    return (ear_past_picks){.turn = (uint32_t)bits, .key = (uint32_t)(bits >> 32)};
}

static void remember(ear_chooser chooser, ear_past_picks history) {
    ear_memo_set(chooser.memo, chooser.object.bits, key_of(chooser),
                 (uint64_t)history.key << 32 | history.turn);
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

static uint32_t pick_shuffled(ear_past_picks *history, uint32_t count, uint64_t seed) {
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

static uint32_t pick_another(ear_past_picks *history, uint32_t count, uint64_t seed) {
    uint32_t choices = history->turn > 0 ? count - 1 : count;
    uint32_t child = (history->turn + ear_random_below(seed, 0, choices)) % count;
    history->turn = child + 1;
    return child;
}

static uint32_t pick_next(ear_past_picks *history, uint32_t count) {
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

ear_pick ear_choices_pick(ear_chooser chooser, uint64_t seed) {
    const ear_bank_node *node = chooser.node;
    ear_pick pick = {.link = node->children.first};
    uint32_t count = node->children.count;
    if (count == 1) {
        return pick;
    }
    if (node->flags & EAR_NODE_WEIGHTED) {
        pick.link += pick_by_weight(&chooser.bank->links[pick.link], count, seed);
        return pick;
    }
    pick.before = recall(chooser);
    pick.after = pick.before;
    if (node->kind == EAR_NODE_SHUFFLE) {
        pick.link += pick_shuffled(&pick.after, count, seed);
    } else if (node->kind == EAR_NODE_CYCLE) {
        pick.link += pick_next(&pick.after, count);
    } else {
        pick.link += pick_another(&pick.after, count, seed);
    }
    remember(chooser, pick.after);
    return pick;
}

void ear_choices_take_back(ear_chooser chooser, const ear_pick *pick) {
    if (pick->after.turn == 0) {
        return;
    }
    ear_past_picks history = recall(chooser);
    bool is_latest = history.turn == pick->after.turn && history.key == pick->after.key;
    if (chooser.node->kind == EAR_NODE_CYCLE ? history.key >= pick->after.key : is_latest) {
        remember(chooser, pick->before);
    }
}

void ear_choices_go_on_from(ear_chooser chooser, uint32_t child, uint64_t seed) {
    ear_past_picks history = recall(chooser);
    if (chooser.node->kind == EAR_NODE_SHUFFLE) {
        /* It keeps the order that it has, or makes one, and finds the child's place in it. */
        uint32_t count = chooser.node->children.count;
        history.key = history.turn > 0 ? history.key : (uint32_t)seed;
        history.turn = 1;
        while (history.turn < count && shuffled(history.key, history.turn - 1, count) != child) {
            history.turn++;
        }
    } else {
        history.turn = child + 1;
    }
    remember(chooser, history);
}
