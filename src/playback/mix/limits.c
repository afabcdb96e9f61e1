#include "playback/mix/limits.h"

#include "playback/commands/transport.h"
#include "playback/mix/counted_buses.h"
#include "playback/mix/loudness.h"
#include "playback/state.h"

enum {
    MOST_VICTIMS = 8,
    RETRY_FRAMES = EAR_CLOCK_HZ / 4
};

/* 3 dB, so that two loops of like level do not take turns. */
#define RETURN_MARGIN 1.41F

/* One limit, as it applies to one play: its event's, or a bus's. */
typedef struct limit_scope {
    const ear_bank_limit *limit;
    ear_play_state *play;
    uint32_t bus; /* or EAR_NONE for the event */
} limit_scope;

/* Moves on to the play's next limit: its event's first, then those of its buses from below. */
static bool next_scope(const ear_bank *bank, limit_scope *scope) {
    if (!scope->limit) {
        scope->bus = EAR_NONE;
        scope->limit = &scope->play->event->limit;
        if (scope->limit->count > 0) {
            return true;
        }
    }
    scope->bus = ear_next_limited_bus(bank, scope->play, scope->bus);
    scope->limit = scope->bus != EAR_NONE ? &bank->buses[scope->bus].limit : NULL;
    return scope->limit != NULL;
}

#define FOR_EACH_SCOPE(scope, bank, whose)                                                         \
    for (limit_scope scope = {.play = (whose)}; next_scope((bank), &(scope));)

static bool covers(const ear_bank *bank, const limit_scope *scope, const ear_play_state *other) {
    if (scope->limit->is_per_object &&
        other->command.object.bits != scope->play->command.object.bits) {
        return false;
    }
    return scope->bus == EAR_NONE ? other->event == scope->play->event
                                  : ear_counts_on_bus(bank, other, scope->bus);
}

static bool may_steal(const ear_playback *playback, const limit_scope *scope,
                      ear_play_state *other) {
    ear_play_state *play = scope->play;
    bool is_3d = play->command.far_m > 0;
    bool needs_higher = scope->limit->queue_ticks > 0;
    if (scope->limit->steal == EAR_STEAL_NONE || other->priority + needs_higher > play->priority) {
        return false;
    }
    if (play->standing == EAR_STANDING_OUTRANKED) {
        return is_3d && other->may_not_end && other->command.far_m > 0 &&
               ear_loudness_of(playback, other) * RETURN_MARGIN < ear_loudness_of(playback, play);
    }
    return !is_3d || ear_loudness_of(playback, other) <= ear_loudness_of(playback, play);
}

/* What no one hears goes first, then the lowest priority. */
static bool is_better_victim(const ear_playback *playback, const limit_scope *scope,
                             ear_play_state *a, ear_play_state *b) {
    bool a_is_unheard = a->unheard == EAR_REASON_INAUDIBLE;
    if (a_is_unheard != (b->unheard == EAR_REASON_INAUDIBLE)) {
        return a_is_unheard;
    }
    if (a->priority != b->priority) {
        return a->priority < b->priority;
    }
    if (scope->limit->steal == EAR_STEAL_QUIETEST ||
        scope->play->standing == EAR_STANDING_OUTRANKED) {
        float difference = ear_loudness_of(playback, a) - ear_loudness_of(playback, b);
        if (difference != 0) {
            return difference < 0;
        }
    }
    return a->number < b->number;
}

/* Whether the limit has a place free. If not, `victim` gets the play to steal from, if asked. */
static bool has_room(ear_playback *playback, const limit_scope *scope, ear_play_state **victim) {
    const ear_list *plays = &playback->placed_plays.list;
    const ear_link *links = playback->placed_plays.links;
    const ear_list *on_object =
        &ear_objects_state(&playback->objects, scope->play->command.object)->plays;
    if (scope->limit->is_per_object && on_object->count < plays->count) {
        plays = on_object;
        links = playback->object_links;
    }
    if (plays->count < scope->limit->count) {
        return true;
    }
    uint32_t count = 0;
    EAR_FOR_EACH(index, plays, links) {
        ear_play_state *other = &playback->plays[index];
        if (other->standing != EAR_STANDING_PLACED || other->is_victim ||
            !covers(playback->bank, scope, other)) {
            continue;
        }
        count++;
        if (victim && may_steal(playback, scope, other) &&
            (!*victim || is_better_victim(playback, scope, other, *victim))) {
            *victim = other;
        }
    }
    return count < scope->limit->count;
}

static void set_standing(ear_playback *playback, ear_play_state *play, ear_standing standing) {
    uint32_t index = ear_play_index(playback, play);
    if (play->standing == EAR_STANDING_QUEUED && standing != EAR_STANDING_QUEUED) {
        ear_play_time(playback, play);
        play->waited_frames = 0;
    }
    play->standing = (uint8_t)standing;
    ear_set_include(&playback->placed_plays, index, standing == EAR_STANDING_PLACED);
    ear_set_include(&playback->held_plays, index,
                    standing == EAR_STANDING_QUEUED || standing == EAR_STANDING_OUTRANKED);
}

/* One that the game has paused by itself lets the others pass. */
static bool could_take_over(ear_playback *playback, ear_play_state *play,
                            const ear_play_state *gone) {
    bool shares_limit = false;
    FOR_EACH_SCOPE(scope, playback->bank, play) {
        shares_limit = shares_limit || covers(playback->bank, &scope, gone);
    }
    if (!shares_limit || play->pauses > 0 || ear_play_is_stopping(play)) {
        return false;
    }
    FOR_EACH_SCOPE(scope, playback->bank, play) {
        if (!has_room(playback, &scope, NULL)) {
            return false;
        }
    }
    return true;
}

/* Among equals a queue keeps its order, and the loudest loop comes back first. */
static bool deserves_more(const ear_playback *playback, ear_play_state *later,
                          ear_play_state *earlier) {
    if (later->priority != earlier->priority) {
        return later->priority > earlier->priority;
    }
    return later->standing == EAR_STANDING_OUTRANKED &&
           earlier->standing == EAR_STANDING_OUTRANKED &&
           ear_loudness_of(playback, later) > ear_loudness_of(playback, earlier);
}

static ear_play_state *find_heir(ear_playback *playback, const ear_play_state *gone) {
    ear_play_state *best = NULL;
    EAR_FOR_EACH_IN_SET(index, &playback->held_plays) {
        ear_play_state *play = &playback->plays[index];
        if ((!best || deserves_more(playback, play, best)) &&
            could_take_over(playback, play, gone)) {
            best = play;
        }
    }
    return best;
}

/* Fills the places that are free under one play's limits from the plays that wait. */
static void hand_on(ear_playback *playback, const ear_play_state *gone) {
    for (ear_play_state *heir; (heir = find_heir(playback, gone)) != NULL;) {
        set_standing(playback, heir, EAR_STANDING_PLACED);
        ear_play_rouse(playback, heir);
    }
}

static void take_place_from(ear_playback *playback, ear_play_state *victim) {
    if (victim->may_not_end) {
        set_standing(playback, victim, EAR_STANDING_OUTRANKED);
        ear_play_rouse(playback, victim);
        hand_on(playback, victim);
    } else {
        ear_play_steal(playback, victim);
    }
}

/* It steals only if that gets it a place under all of its limits. Otherwise it returns the limit
 * that stands in its way. */
static const ear_bank_limit *try_to_place(ear_playback *playback, ear_play_state *play) {
    ear_play_state *victims[MOST_VICTIMS];
    size_t count = 0;
    const ear_bank_limit *obstacle = NULL;
    bool is_limited = false;
    FOR_EACH_SCOPE(scope, playback->bank, play) {
        ear_play_state *victim = NULL;
        is_limited = true;
        if (has_room(playback, &scope, count < MOST_VICTIMS ? &victim : NULL)) {
            continue;
        }
        if (!victim) {
            obstacle = scope.limit;
            play->limiting_bus = scope.bus;
            break;
        }
        victim->is_victim = true;
        victim->limiting_bus = scope.bus;
        victims[count++] = victim;
    }
    if (!obstacle) {
        set_standing(playback, play, is_limited ? EAR_STANDING_PLACED : EAR_STANDING_FREE);
    }
    for (size_t i = 0; i < count; i++) {
        victims[i]->is_victim = false;
        if (!obstacle) {
            take_place_from(playback, victims[i]);
        }
    }
    return obstacle;
}

bool ear_limits_is_cooling(const ear_playback *playback, const ear_command_record *command) {
    return playback->bank->events[command->subject].cooldown_ticks > 0 &&
           !(command->flags & EAR_FLAG_RESTORED) &&
           (int64_t)ear_memo_get(&playback->last_plays, command->object.bits, command->subject) >
               playback->frame;
}

static ear_reason decide_first(ear_playback *playback, ear_play_state *play) {
    ear_counted_buses_find(playback, play);
    const ear_bank_limit *obstacle = try_to_place(playback, play);
    if (obstacle && obstacle->queue_ticks > 0 && !play->has_sounded) {
        play->queue_frames = ear_nearest_frame(obstacle->queue_ticks);
        set_standing(playback, play, EAR_STANDING_QUEUED);
    } else if (obstacle && (play->may_not_end || play->has_sounded)) {
        set_standing(playback, play, EAR_STANDING_OUTRANKED);
    } else if (obstacle) {
        return EAR_REASON_LIMIT;
    }
    if (play->event->cooldown_ticks > 0) {
        ear_memo_set(&playback->last_plays, play->command.object.bits, play->command.subject,
                     (uint64_t)(playback->frame + ear_nearest_frame(play->event->cooldown_ticks)));
    }
    return EAR_REASON_NONE;
}

static ear_reason wait_in_queue(ear_pass *pass) {
    ear_play_state *play = pass->play;
    int64_t frames_left = play->queue_frames - play->waited_frames;
    if (frames_left >= 0) {
        /* On its last frame it wakes once more, after what ends there has made room. */
        play->queue_frames -= frames_left == 0;
        play->is_stalled = true;
        pass->next_time = pass->time + frames_left;
    } else if (play->may_not_end) {
        set_standing(pass->playback, play, EAR_STANDING_OUTRANKED);
    } else {
        return EAR_REASON_LIMIT;
    }
    return EAR_REASON_NONE;
}

/* A 3D loop looks again now and then, because those that have the places may have moved off. */
static void try_to_return(ear_pass *pass) {
    ear_play_state *play = pass->play;
    play->tried_loudness = ear_loudness_of(pass->playback, play);
    if (play->command.far_m > 0 && play->tried_loudness > 0 && !play->is_paused &&
        !ear_play_is_stopping(play) && try_to_place(pass->playback, play)) {
        ear_pass_due(pass, pass->time + RETRY_FRAMES);
    }
}

bool ear_limits_may_return(const ear_playback *playback, ear_play_state *play) {
    return play->standing == EAR_STANDING_OUTRANKED &&
           ear_loudness_of(playback, play) > play->tried_loudness * RETURN_MARGIN;
}

ear_reason ear_limits_decide(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    ear_play_state *play = pass->play;
    if (play->has_resumed && playback->held_plays.has[ear_play_index(playback, play)]) {
        hand_on(playback, play);
    }
    play->has_resumed = false;
    if (play->standing == EAR_STANDING_UNDECIDED) {
        ear_reason refusal = decide_first(playback, play);
        if (refusal != EAR_REASON_NONE) {
            return refusal;
        }
    }
    if (play->standing == EAR_STANDING_OUTRANKED) {
        try_to_return(pass);
    }
    return play->standing == EAR_STANDING_QUEUED ? wait_in_queue(pass) : EAR_REASON_NONE;
}

void ear_limits_leave(ear_playback *playback, ear_play_state *play) {
    bool had_place = play->standing == EAR_STANDING_PLACED;
    set_standing(playback, play, EAR_STANDING_FREE);
    if (had_place) {
        hand_on(playback, play);
    }
}

void ear_limits_come_back(ear_playback *playback, ear_play_state *play) {
    set_standing(playback, play, EAR_STANDING_UNDECIDED);
}
