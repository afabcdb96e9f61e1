#include "faults/books.h"

#include <inttypes.h>
#include <math.h>

/* A ramp, and the game frames that a backlog takes to get through a tiny ring. */
#define LONGEST_STOP_FRAMES (EAR_CLOCK_HZ / 4)

typedef struct account {
    uint64_t handle;
    int64_t stop_frame; /* or INT64_MAX */
    int open_cues;
    bool is_answered;
} account;

void books_open(books *kept) {
    pthread_mutex_init(&kept->mutex, NULL);
    kept->plays = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

void books_clear(books *kept) {
    g_hash_table_unref(kept->plays);
    pthread_mutex_destroy(&kept->mutex);
}

/* Another thread may poll a play's notices before its own has noted it. */
static account *account_of(books *kept, ear_instance play) {
    account *found = g_hash_table_lookup(kept->plays, &play.bits);
    if (!found) {
        found = g_new(account, 1);
        *found = (account){.handle = play.bits, .stop_frame = INT64_MAX};
        g_hash_table_add(kept->plays, found);
    }
    return found;
}

void books_note_play(books *kept, ear_instance play) {
    pthread_mutex_lock(&kept->mutex);
    account_of(kept, play);
    pthread_mutex_unlock(&kept->mutex);
}

void books_note_stop(books *kept, ear_instance play, int64_t frame) {
    pthread_mutex_lock(&kept->mutex);
    account *stopped = account_of(kept, play);
    stopped->stop_frame = MIN(stopped->stop_frame, frame);
    kept->stops++;
    pthread_mutex_unlock(&kept->mutex);
}

static const char *fault_in(const books *kept, account *play, const ear_notice *notice) {
    if (play->is_answered) {
        return "comes after the play's answer";
    }
    play->open_cues +=
        notice->type == EAR_NOTICE_CUE && (notice->cue.is_open || notice->cue.length_frames > 0);
    play->open_cues -= notice->type == EAR_NOTICE_CUE_END;
    play->is_answered = notice->type == EAR_NOTICE_END || notice->type == EAR_NOTICE_REFUSED;
    if (play->open_cues < 0) {
        return "ends a cue that is not open";
    }
    if (play->is_answered && play->open_cues > 0) {
        return "leaves a cue open";
    }
    bool is_late = kept->times_stops && notice->frame - LONGEST_STOP_FRAMES > play->stop_frame;
    return is_late ? "comes long after the play's stop" : NULL;
}

static void enter(books *kept, const ear_notice *notice) {
    kept->notices[notice->type]++;
    kept->reasons[notice->reason]++;
    const char *fault = notice->instance.bits != 0
                            ? fault_in(kept, account_of(kept, notice->instance), notice)
                            : NULL;
    if (fault && !kept->fault[0]) {
        g_snprintf(kept->fault, sizeof kept->fault,
                   "`%s` of %s (%" PRIX64 ") on frame %" PRId64 " %s",
                   ear_notice_type_name(notice->type), notice->event, notice->instance.bits,
                   notice->frame, fault);
    }
}

/* The mutex is held over each poll, so that the notices are entered in their order. */
void books_update(books *kept, ear_engine *engine) {
    ear_update(engine);
    for (bool has_one = true; has_one;) {
        ear_notice notice;
        pthread_mutex_lock(&kept->mutex);
        has_one = ear_poll(engine, &notice);
        if (has_one) {
            enter(kept, &notice);
        }
        pthread_mutex_unlock(&kept->mutex);
    }
}

void books_check_sound(books *kept, const float *stereo, size_t frames) {
    size_t good = 0;
    for (size_t i = 0; i < 2 * frames; i++) {
        good += fabsf(stereo[i]) <= 1;
    }
    if (good < 2 * frames) {
        pthread_mutex_lock(&kept->mutex);
        g_strlcpy(kept->fault, "a sample is past full scale, or is not a number",
                  sizeof kept->fault);
        pthread_mutex_unlock(&kept->mutex);
    }
}

static gboolean is_awaited(void *key, void *value, void *only_stopped) {
    (void)value;
    const account *play = key;
    return !play->is_answered && (play->stop_frame != INT64_MAX || !*(const bool *)only_stopped);
}

bool books_are_settled(books *kept, bool only_stopped) {
    pthread_mutex_lock(&kept->mutex);
    bool are_settled = !g_hash_table_find(kept->plays, is_awaited, &only_stopped);
    pthread_mutex_unlock(&kept->mutex);
    return are_settled;
}

void books_close(books *kept) {
    char fault[sizeof kept->fault];
    pthread_mutex_lock(&kept->mutex);
    g_strlcpy(fault, kept->fault, sizeof fault);
    g_hash_table_remove_all(kept->plays);
    pthread_mutex_unlock(&kept->mutex);
    assert_string_equal(fault, "");
}
