#include "playback/media/supply.h"

#include "playback/state.h"

enum {
    /* A play's first sound also waits for those that follow within this long. */
    SOON_FRAMES = EAR_CLOCK_HZ / 4,
    /* A stream comes in only with this much in hand, so that it does not stutter. */
    LEAD_FRAMES = EAR_CLOCK_HZ / 20,
    /* Long enough for the loader to ask to evict, be answered, and say that there is room. */
    EVICTION_FRAMES = EAR_CLOCK_HZ / 10,
};

static bool streams(const ear_playback *playback, const ear_sound *sound) {
    const ear_bank_clip *clip = sound->cursor.clip;
    return clip && (playback->bank->files[clip->file].flags & EAR_FILE_STREAMS);
}

static void release_pages(ear_playback *playback, ear_sound *sound) {
    if (sound->pages) {
        ear_read_ahead_release(sound->pages, &playback->pins);
        ear_pool_return(&playback->stream_pool, (uint32_t)(sound->pages - playback->streams));
        sound->pages = NULL;
    }
}

void ear_supply_release(ear_playback *playback, ear_sound *sound) {
    release_pages(playback, sound);
    if (sound->is_pinned) {
        ear_pins_drop(&playback->pins, sound->cursor.clip->file);
    }
}

/* A silent layer of music that is heard keeps its pages, so that it can come in at once. */
static bool needs_pages(const ear_sound *sound) {
    const ear_play_state *play = sound->play;
    bool stands_by = play->unheard == EAR_REASON_NONE && play->sounds.count > 1 &&
                     sound->gain > 0 && play->command.far_m == 0;
    return sound->voice || stands_by ||
           (ear_sound_wants_voice(sound) && sound->claim != EAR_CLAIM_WAITING);
}

static void read_ahead(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    if (!needs_pages(sound)) {
        release_pages(playback, sound);
        return;
    }
    if (!sound->pages) {
        uint32_t index = ear_pool_take(&playback->stream_pool);
        if (index == EAR_NONE) {
            ear_pass_due(pass, pass->time + LEAD_FRAMES);
            return;
        }
        sound->pages = &playback->streams[index];
    }
    if (sound->voice) {
        ear_voice_mix(playback->mixer, sound->voice, playback->frame);
    }
    ear_pass_due(pass, sound->cursor_time +
                           ear_read_ahead_follow(sound->pages, &playback->pins, &sound->cursor));
}

bool ear_supply_request(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    uint64_t misses = playback->pins.misses;
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        ear_sound *sound = &playback->sounds[index];
        if (!sound->is_pinned && sound->cursor.clip) {
            sound->is_pinned = true;
            ear_pins_add(&playback->pins, sound->cursor.clip->file);
        }
        if (streams(playback, sound)) {
            read_ahead(pass, sound);
        }
    }
    return playback->pins.misses != misses;
}

static int64_t ramp_out_frames(const ear_playback *playback, const ear_sound *sound) {
    return EAR_RAMP_FRAMES +
           (sound->resamples ? ear_mixer_ring_in_frames(playback->mixer, &sound->cursor) : 0);
}

static ear_reason reason_for(ear_supply supply) {
    return supply.failure != EAR_REASON_NONE ? supply.failure : EAR_REASON_LATE;
}

static bool has_all_pages(const ear_playback *playback, const ear_read_ahead *pages) {
    for (uint32_t i = 0; i < pages->count; i++) {
        if (!playback->pins.units[pages->units[i]].is_ready) {
            return false;
        }
    }
    return true;
}

ear_reason ear_supply_lack(const ear_playback *playback, const ear_sound *sound) {
    if (!sound->cursor.clip) {
        return EAR_REASON_NONE;
    }
    const ear_pin *file = &playback->pins.units[sound->cursor.clip->file];
    if (!file->is_ready) {
        return reason_for((ear_supply){.failure = (ear_reason)file->failure});
    }
    if (!streams(playback, sound) || !needs_pages(sound)) {
        return EAR_REASON_NONE;
    }
    if (!sound->pages) {
        return EAR_REASON_INSTANCES;
    }
    /* At the highest speeds, all the pages that a stream may hold last less than the lead. */
    ear_supply supply = ear_supply_at(&playback->pins, &sound->cursor);
    bool is_enough = supply.frames > ramp_out_frames(playback, sound) + LEAD_FRAMES ||
                     has_all_pages(playback, sound->pages);
    return is_enough ? EAR_REASON_NONE : reason_for(supply);
}

bool ear_supply_has_scout(const ear_playback *playback, const ear_run *scout) {
    const ear_sound *sound = scout->sound;
    if (sound && ear_supply_lack(playback, sound) == EAR_REASON_LATE) {
        return false;
    }
    for (const ear_run *child = scout->children; child; child = child->next) {
        bool is_early = child == scout->children || scout->node->kind == EAR_NODE_LAYERS;
        if (is_early && !ear_supply_has_scout(playback, child)) {
            return false;
        }
    }
    return true;
}

ear_reason ear_supply_running_out(ear_pass *pass, const ear_sound *sound) {
    if (!sound->pages) {
        return EAR_REASON_NONE;
    }
    ear_supply supply = ear_supply_at(&pass->playback->pins, &sound->cursor);
    int64_t spare_frames = supply.frames - ramp_out_frames(pass->playback, sound);
    ear_pass_due(pass, sound->cursor_time + spare_frames);
    return spare_frames > 0 ? EAR_REASON_NONE : reason_for(supply);
}

void ear_supply_tell_lack(ear_pass *pass, ear_sound *sound, ear_reason lack) {
    pass->awaits_media = true;
    if (sound->told_lack != lack) {
        sound->told_lack = (uint8_t)lack;
        ear_play_tell(pass->playback, pass->play, EAR_NOTICE_UNDERRUN, lack,
                      sound->cursor.clip->file);
    }
}

static bool pages_do_not_fit(const ear_playback *playback, const ear_read_ahead *pages) {
    for (uint32_t i = 0; pages && i < pages->count && i < EAR_LEAST_STREAM_PAGES; i++) {
        if (playback->pins.units[pages->units[i]].failure == EAR_REASON_BUDGET) {
            return true;
        }
    }
    return false;
}

/* A loader on its own thread answers a step or two late. While the budget is nearly full, a stream
 * does not start on its head alone, which might be all that it ever gets. */
static bool awaits_room(const ear_playback *playback, const ear_read_ahead *pages) {
    uint64_t room = playback->loads.room_for_streams;
    bool is_sure = room == EAR_AMPLE_ROOM || room >= ear_pool_used(&playback->stream_pool);
    for (uint32_t i = 0; !is_sure && pages && i < pages->count && i < EAR_LEAST_STREAM_PAGES; i++) {
        const ear_pin *pin = &playback->pins.units[pages->units[i]];
        if (!pin->is_ready && pin->failure == EAR_REASON_NONE) {
            return true;
        }
    }
    return false;
}

static bool has_patience_left(ear_pass *pass) {
    const ear_play_state *play = pass->play;
    ear_ticks patience = play->event->patience_ticks;
    if (play->may_not_end || play->is_music || (play->event->flags & EAR_EVENT_IS_MUSIC)) {
        return true;
    }
    int64_t frames_left = ear_nearest_frame(patience) - play->waited_frames;
    ear_pass_due(pass, pass->time + frames_left);
    return frames_left > 0;
}

static void stall(ear_pass *pass) {
    pass->play->is_stalled = true;
    pass->awaits_media = true;
}

/* What has just been stopped is about to give its room back, so that is worth a moment's wait. */
static ear_reason wait_for_room(ear_pass *pass) {
    const ear_playback *playback = pass->playback;
    int64_t frames = playback->ramps_end_frame + EVICTION_FRAMES - playback->frame;
    pass->next_time = pass->time + frames;
    if (playback->ramps_end_frame == 0 || frames <= 0 || !has_patience_left(pass) ||
        pass->play->waited_frames > SOON_FRAMES) {
        return EAR_REASON_BUDGET;
    }
    stall(pass);
    return EAR_REASON_NONE;
}

/* A play starts whole, so its clock waits until its first sounds can be heard. */
static ear_reason decide_start(ear_pass *pass) {
    const ear_playback *playback = pass->playback;
    bool is_late = false;
    bool any_can_play = false;
    ear_reason failure = EAR_REASON_NONE;
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        const ear_sound *sound = &playback->sounds[index];
        if (sound->cursor_time > pass->time + SOON_FRAMES || sound->run->is_scout) {
            continue;
        }
        ear_reason lack = ear_supply_lack(playback, sound);
        if (lack == EAR_REASON_BUDGET || pages_do_not_fit(playback, sound->pages)) {
            return wait_for_room(pass);
        }
        is_late = is_late || lack == EAR_REASON_LATE || awaits_room(playback, sound->pages);
        any_can_play = any_can_play || lack == EAR_REASON_NONE;
        failure = lack != EAR_REASON_NONE ? lack : failure;
    }
    if (!is_late) {
        return any_can_play ? EAR_REASON_NONE : failure;
    }
    pass->next_time = EAR_NEVER;
    stall(pass);
    return has_patience_left(pass) ? EAR_REASON_NONE : EAR_REASON_LATE;
}

/* With nothing else to keep in step with, a gap is better than the loss of a sound's beginning. */
static void decide_next_item(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    bool is_late = false;
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        ear_sound *sound = &playback->sounds[index];
        bool is_missed = sound->is_audible || !pass->play->is_far_off;
        if (ear_sound_is_due(sound) && is_missed &&
            ear_supply_lack(playback, sound) == EAR_REASON_LATE) {
            ear_supply_tell_lack(pass, sound, EAR_REASON_LATE);
            is_late = true;
        }
    }
    ear_pass stalled = *pass;
    stalled.next_time = EAR_NEVER;
    if (is_late && has_patience_left(&stalled)) {
        *pass = stalled;
        stall(pass);
    }
}

ear_reason ear_supply_decide(ear_pass *pass) {
    bool is_any_due = false;
    bool is_any_under_way = false;
    EAR_FOR_EACH_SOUND(index, pass->playback, pass->play) {
        const ear_sound *sound = &pass->playback->sounds[index];
        if (ear_sound_is_due(sound)) {
            is_any_due = true;
            is_any_under_way =
                is_any_under_way || sound->is_announced || ear_sound_begin_time(sound) < pass->time;
        }
    }
    ear_reason refusal = EAR_REASON_NONE;
    if (is_any_due && !pass->play->has_sounded) {
        refusal = decide_start(pass);
    } else if (is_any_due && !is_any_under_way && !ear_play_is_stopping(pass->play) &&
               pass->play->scores.count == 0) {
        decide_next_item(pass);
    }
    return refusal;
}
