/* Finding the nearest cue, by binary search. */
#include "base/hash.h"
#include "engine/state.h"

#include <math.h>
#include <string.h>

/* The cues that a search looks among, in order of time. */
typedef struct candidates {
    const ear_bank_cue *cues;
    const ear_keyed_cue *keyed; /* NULL for all of them */
    uint32_t count;
} candidates;

static uint64_t hash_of(const char *key) {
    return ear_checksum(key, strlen(key));
}

static bool is_before(ear_keyed_cue a, ear_keyed_cue b) {
    return a.key_hash != b.key_hash ? a.key_hash < b.key_hash : a.place < b.place;
}

static void sift_down(ear_keyed_cue *heap, size_t count, size_t at, ear_keyed_cue item) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_before(heap[child], heap[child + 1]);
        if (!is_before(item, heap[child])) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = item;
}

/* A heapsort, because qsort may allocate behind the game's allocator. */
static void sort(ear_keyed_cue *items, size_t count) {
    for (size_t at = count / 2; at > 0; at--) {
        sift_down(items, count, at - 1, items[at - 1]);
    }
    for (; count > 1; count--) {
        ear_keyed_cue last = items[count - 1];
        items[count - 1] = items[0];
        sift_down(items, count - 1, 0, last);
    }
}

static ear_keyed_cue *index_by_key(const ear_engine *engine, ear_cue_list list) {
    ear_keyed_cue *keyed = ear_allocate(&engine->config.allocator, list.count, sizeof *keyed);
    if (keyed) {
        for (uint32_t i = 0; i < list.count; i++) {
            keyed[i] = (ear_keyed_cue){hash_of(ear_clock_text(engine, list.cues[i].key)), i};
        }
        sort(keyed, list.count);
    }
    return keyed;
}

static uint32_t count_before(const ear_keyed_cue *keyed, uint32_t count, ear_keyed_cue bound) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (is_before(keyed[middle], bound)) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

static candidates with_key(ear_cue_list list, const ear_keyed_cue *keyed, const char *key) {
    uint64_t hash = hash_of(key);
    uint32_t first = count_before(keyed, list.count, (ear_keyed_cue){hash, 0});
    uint32_t end = count_before(keyed, list.count, (ear_keyed_cue){hash, EAR_NONE});
    return (candidates){list.cues, keyed + first, end - first};
}

static const ear_bank_cue *cue_at(candidates among, uint32_t place) {
    return &among.cues[among.keyed ? among.keyed[place].place : place];
}

static double time_at(candidates among, uint32_t place) {
    return ear_seconds_of_ticks(cue_at(among, place)->at_ticks);
}

static uint32_t first_from(candidates among, double song_s) {
    uint32_t low = 0;
    for (uint32_t high = among.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (time_at(among, middle) < song_s) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* There is at least one. Of a chord, it gives the first. */
static const ear_bank_cue *nearest(candidates among, double song_s) {
    uint32_t next = first_from(among, song_s);
    bool takes_earlier = next == among.count || (next > 0 && song_s - time_at(among, next - 1) <=
                                                                 time_at(among, next) - song_s);
    return cue_at(among, takes_earlier ? first_from(among, time_at(among, next - 1)) : next);
}

static ear_result find(ear_engine *engine, uint32_t timeline, const char *key, double song_s,
                       ear_cue_match *match) {
    ear_cue_list list = ear_cues_of(engine, timeline);
    candidates among = {list.cues, NULL, list.count};
    if (key) {
        ear_cue_book *book = &engine->clock.cues.books[timeline];
        book->by_key = book->by_key ? book->by_key : index_by_key(engine, list);
        if (!book->by_key) {
            return EAR_ERROR_MEMORY;
        }
        among = with_key(list, book->by_key, key);
    }
    if (among.count == 0) {
        return EAR_ERROR_UNKNOWN;
    }
    const ear_bank_cue *cue = nearest(among, song_s);
    bool is_open = cue->length_ticks == EAR_OPEN_CUE;
    *match = (ear_cue_match){.index = cue->index,
                             .key = ear_clock_text(engine, cue->key),
                             .data = ear_clock_text(engine, cue->data),
                             .at_s = ear_seconds_of_ticks(cue->at_ticks),
                             .length_s = is_open ? EAR_OPEN_LENGTH
                                                 : ear_seconds_of_ticks(cue->length_ticks),
                             .error_s = song_s - ear_seconds_of_ticks(cue->at_ticks)};
    return EAR_OK;
}

ear_result ear_nearest_cue(ear_engine *engine, ear_instance play, const char *key, double song_s,
                           ear_cue_match *match) {
    if (!engine || !match || !isfinite(song_s)) {
        return EAR_ERROR_ARGUMENT;
    }
    uint32_t timeline = EAR_NONE;
    ear_mutex_lock(engine->mutex);
    ear_result result = ear_clock_timeline(engine, play, &timeline);
    if (result == EAR_OK) {
        result = find(engine, timeline, key, song_s, match);
    }
    ear_mutex_unlock(engine->mutex);
    return result;
}
