#include "mix/audit.h"

#include "engine/state.h"
#include "playback/mix/counted_buses.h"
#include "playback/state.h"

void audit_require(bool holds, const char *what, guint32 seed) {
    if (!holds) {
        fail_msg("seed %u: %s", seed, what);
    }
}

/* The places left under a play's limit on a bus, or for EAR_NONE on its event. */
static int64_t room_under(const ear_playback *playback, const ear_play_state *play, uint32_t bus) {
    const ear_bank_limit *limit =
        bus != EAR_NONE ? &playback->bank->buses[bus].limit : &play->event->limit;
    int64_t room = limit->count > 0 ? limit->count : INT32_MAX;
    EAR_FOR_EACH_IN_SET(index, &playback->all_plays) {
        const ear_play_state *other = &playback->plays[index];
        bool takes_place =
            other->root && !ear_play_is_stopping(other) && !playback->held_plays.has[index];
        room -= takes_place &&
                (bus != EAR_NONE ? ear_counts_on_bus(playback->bank, other, bus)
                                 : other->event == play->event) &&
                (!limit->is_per_object || other->command.object.bits == play->command.object.bits);
    }
    return room;
}

static void check_limits(const ear_playback *playback, const ear_play_state *play, guint32 seed) {
    int64_t room = room_under(playback, play, EAR_NONE);
    for (uint32_t bus = 0; bus < playback->bank->header->buses.count; bus++) {
        if (ear_counts_on_bus(playback->bank, play, bus)) {
            room = ear_min(room, room_under(playback, play, bus));
        }
    }
    bool waits = playback->held_plays.has[ear_play_index(playback, play)] && play->pauses == 0;
    REQUIRE(room >= 0);
    REQUIRE(!waits || room == 0);
}

/* No shortcut has left it without a voice that it could have. */
static void check_sounds(const ear_playback *playback, ear_play_state *play, guint32 seed) {
    bool is_due =
        ear_heap_key(&playback->plays_by_frame, ear_play_index(playback, play)) <= playback->frame;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *each = &playback->sounds[index];
        ear_colour colour = ear_colour_of(playback, play, each->run);
        bool is_loud =
            colour.tone.gain * each->gain > 1e-4F && ear_bus_loudness(playback, each) > 0;
        bool has_settled = !is_due && each->claim != EAR_CLAIM_NONE;
        REQUIRE(each->is_audible || each->is_muted || !is_loud || !has_settled);
    }
}

void audit_step(const ear_engine *engine, guint32 seed) {
    const ear_playback *playback = engine->playback;
    uint32_t voices = playback->bank->settings->voices;
    REQUIRE(ear_grants_real(&playback->grants) <= voices);
    REQUIRE(playback->grants.waiting.count == 0 || ear_grants_real(&playback->grants) == voices);
    EAR_FOR_EACH_IN_SET(index, &playback->all_plays) {
        ear_play_state *play = &playback->plays[index];
        if (play->root && !ear_play_is_stopping(play)) {
            check_limits(playback, play, seed);
            check_sounds(playback, play, seed);
        }
    }
}

void audit_empty(const ear_engine *engine, guint32 seed) {
    const ear_playback *playback = engine->playback;
    const ear_pool *pools[] = {&playback->play_pool,           &playback->run_pool,
                               &playback->sound_pool,          &playback->stream_pool,
                               &playback->score_pool,          &playback->inbox.pool,
                               &playback->objects.setting_pool};
    for (size_t i = 0; i < G_N_ELEMENTS(pools); i++) {
        REQUIRE(ear_pool_used(pools[i]) == 0);
    }
    REQUIRE(playback->placed_plays.list.count + playback->held_plays.list.count == 0);
    REQUIRE(playback->plays_by_frame.count + playback->space.plays_by_travel.count == 0);
    REQUIRE(ear_grants_real(&playback->grants) + ear_grants_virtual(&playback->grants) == 0);
    for (uint32_t slot = 0; slot < playback->mailbox->object_slots; slot++) {
        REQUIRE(!playback->objects.states[slot].is_leaving);
    }
    for (uint32_t file = 0; file < playback->bank->header->files.count; file++) {
        REQUIRE(playback->pins.units[file].count == 0);
    }
}
