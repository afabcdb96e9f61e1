#include "playback/media/loads.h"

#include "bank/reference.h"
#include "playback/state.h"

enum {
    NEWS_AT_ONCE = 1024
};

void ear_loads_init(ear_loads *loads, ear_arena *arena, const ear_bank *bank) {
    loads->references = EAR_NEW(arena, ear_reference_counts, ear_reference_count(bank));
    loads->room_for_streams = EAR_AMPLE_ROOM;
    ear_worklist_init(&loads->changed, arena, ear_reference_count(bank));
    ear_worklist_init(&loads->answered, arena, ear_reference_count(bank));
}

static ear_reference_counts *change(ear_playback *playback, uint32_t reference) {
    ear_worklist_add(&playback->loads.changed, reference);
    return &playback->loads.references[reference];
}

static void tell_reference(ear_playback *playback, ear_notice_type type, ear_reason reason,
                           uint32_t reference) {
    ear_notice_record notice = ear_blank_notice(type, reason);
    notice.reference = reference;
    ear_playback_tell(playback, notice);
}

void ear_loads_tell_file(ear_playback *playback, ear_notice_type type, ear_reason reason,
                         uint32_t file) {
    ear_notice_record notice = ear_blank_notice(type, reason);
    notice.file = file;
    notice.amount = ear_bank_resident_bytes(playback->bank, file);
    ear_playback_tell(playback, notice);
}

void ear_loads_load(ear_playback *playback, uint32_t reference) {
    ear_reference_counts *counts = change(playback, reference);
    counts->loads++;
    counts->asks++;
    counts->owed++;
    ear_gauge_add(playback->mailbox, EAR_GAUGE_LOADS_PENDING, 1);
}

void ear_loads_unload(ear_playback *playback, uint32_t reference) {
    if (playback->loads.references[reference].loads > 0) {
        change(playback, reference)->loads--;
    } else {
        tell_reference(playback, EAR_NOTICE_ERROR, EAR_REASON_NOT_LOADED, reference);
    }
}

void ear_loads_swap_value(ear_playback *playback, uint32_t old_value, uint32_t new_value) {
    if (new_value != EAR_NONE) {
        change(playback, ear_value_reference(playback->bank, new_value))->sets++;
    }
    if (old_value != EAR_NONE) {
        change(playback, ear_value_reference(playback->bank, old_value))->sets--;
    }
}

void ear_loads_send(ear_playback *playback) {
    ear_loads *loads = &playback->loads;
    ear_ring *ring = &playback->pins.exchange->wants;
    while (loads->changed.count > 0 && ear_ring_room(ring) > 0) {
        uint32_t reference = ear_worklist_take(&loads->changed);
        ear_reference_counts *counts = &loads->references[reference];
        ear_ring_write(ring, &(ear_want){.is_reference = true,
                                         .index = reference,
                                         .count = counts->loads,
                                         .sets = counts->sets,
                                         .asks = counts->asks});
        counts->asks = 0;
    }
}

static void take_unit_news(ear_playback *playback, const ear_news *news) {
    ear_pin *pin = &playback->pins.units[news->index];
    uint32_t file = playback->pins.exchange->unit_files[news->index];
    bool is_file = file == news->index;
    if (news->type == EAR_NEWS_FAILED) {
        pin->failure = (uint8_t)news->reason;
        if (news->reason != EAR_REASON_BUDGET) {
            ear_loads_tell_file(playback, EAR_NOTICE_ERROR, news->reason, file);
        }
        return;
    }
    /* A request to evict may have overtaken the news that the unit is there. */
    if (is_file && !pin->is_ready) {
        ear_loads_tell_file(playback, EAR_NOTICE_LOAD, EAR_REASON_NONE, file);
    }
    pin->is_ready = true;
    pin->failure = EAR_REASON_NONE;
    if (news->type == EAR_NEWS_MAY_I_EVICT &&
        ear_pins_consider_eviction(&playback->pins, news->index) && is_file) {
        ear_loads_tell_file(playback, EAR_NOTICE_UNLOAD, EAR_REASON_NONE, file);
    }
}

static void take_answer(ear_loads *loads, const ear_news *news) {
    ear_reference_counts *counts = &loads->references[news->index];
    if (news->reason == EAR_REASON_NONE) {
        counts->successes += (uint32_t)news->amount;
    } else {
        counts->failures += (uint32_t)news->amount;
        counts->failure = news->reason;
    }
    ear_worklist_add(&loads->answered, news->index);
}

/* Answers wait here while the game is stalled, so that none is lost. */
static bool give_answers(ear_playback *playback) {
    ear_loads *loads = &playback->loads;
    int given = 0;
    for (; given < NEWS_AT_ONCE && loads->answered.count > 0 &&
           ear_mailbox_has_spare_room(playback->mailbox);
         given++) {
        uint32_t reference = ear_worklist_take(&loads->answered);
        ear_reference_counts *counts = &loads->references[reference];
        if (counts->failures > 0) {
            counts->failures--;
            tell_reference(playback, EAR_NOTICE_REFUSED, counts->failure, reference);
        } else {
            counts->successes--;
            tell_reference(playback, EAR_NOTICE_LOADED, EAR_REASON_NONE, reference);
        }
        counts->owed--;
        ear_gauge_add(playback->mailbox, EAR_GAUGE_LOADS_PENDING, -1);
        if (counts->failures + counts->successes > 0) {
            ear_worklist_add(&loads->answered, reference);
        }
    }
    return given > 0;
}

bool ear_loads_receive(ear_playback *playback) {
    ear_ring *ring = &playback->pins.exchange->news;
    int64_t count = ear_min(ear_ring_ready(ring), NEWS_AT_ONCE);
    bool matters_to_plays = false;
    for (int64_t i = 0; i < count; i++) {
        ear_news news;
        ear_ring_take(ring, &news);
        if (news.type != EAR_NEWS_BYTES && news.type != EAR_NEWS_ANSWER) {
            ear_playback_note(playback, (ear_input){.kind = EAR_INPUT_NEWS, .news = news});
        }
        if (news.type == EAR_NEWS_BYTES) {
            ear_gauge_set(playback->mailbox, EAR_GAUGE_MEDIA_BYTES, (int64_t)news.amount);
        } else if (news.type == EAR_NEWS_ROOM) {
            playback->loads.room_for_streams = news.amount;
        } else if (news.type == EAR_NEWS_ANSWER) {
            take_answer(&playback->loads, &news);
        } else {
            take_unit_news(playback, &news);
            matters_to_plays = matters_to_plays || playback->pins.units[news.index].count > 0;
        }
    }
    if (matters_to_plays) {
        EAR_FOR_EACH_IN_SET(index, &playback->waiting_plays) {
            ear_play_rouse(playback, &playback->plays[index]);
        }
    }
    return give_answers(playback) || count > 0;
}
