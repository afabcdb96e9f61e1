#include "playback/mix/voicing.h"

#include "playback/media/supply.h"
#include "playback/mix/fades.h"
#include "playback/mix/limits.h"
#include "playback/state.h"
#include "playback/transitions/following.h"
#include "playback/tree/sounds.h"

/* Whether it begins in a play or a case that is already on its way out, with no fade to hear it in.
 */
static bool is_cut_off(const ear_pass *pass, const ear_sound *sound) {
    for (const ear_run *run = sound->run; run; run = run->parent) {
        if (ear_pass_has_reached(pass, run->leave_at) &&
            pass->playback->bank->transitions[run->exit].fade_out_ticks == 0 &&
            !ear_transition_rings_out(&pass->playback->bank->transitions[run->exit])) {
            return true;
        }
    }
    return ear_fades_is_cutting_off(pass->play);
}

static void announce(ear_pass *pass, ear_sound *sound) {
    ear_play_state *play = pass->play;
    const ear_bank_clip *clip = sound->cursor.clip;
    sound->is_announced = true;
    play->has_sounded = true;
    play->last_volume_db = sound->run->volume_db;
    play->has_told_skip = false;
    if (!is_cut_off(pass, sound)) {
        ear_notice_record start =
            ear_notice_about(&play->command, EAR_NOTICE_START, EAR_REASON_NONE);
        start.file = clip ? clip->file : EAR_NONE;
        start.index = (uint32_t)(sound->run->node - pass->playback->bank->nodes);
        ear_playback_tell(pass->playback, start);
    } else if (!sound->is_joined) {
        sound->is_muted = true;
        ear_sound_colour(pass->playback, sound);
    }
}

/* The frame from which a new voice ramps in, or -EAR_NEVER if it starts at full level. */
static int64_t choose_ramp_in(const ear_pass *pass, const ear_sound *sound) {
    ear_play_state *play = pass->play;
    if (pass->time > ear_sound_begin_time(sound) || sound->is_carried_over) {
        play->ramp_in_frame = pass->playback->frame;
        return play->ramp_in_frame;
    }
    if (!sound->cursor.clip) {
        return -EAR_NEVER;
    }
    bool is_at_top = sound->cursor.position < sound->cursor.step;
    bool is_at_cut =
        sound->cursor.position < ear_fixed(sound->cursor.clip->start) + sound->cursor.step;
    if (sound->is_joined && is_at_cut) {
        /* It would have had its voice early if what it joins had been heard. */
        if (sound->has_begun && !is_at_top) {
            play->ramp_in_frame = pass->playback->frame;
        }
        return play->ramp_in_frame;
    }
    int64_t begin_frame = pass->playback->frame + ear_sound_begin_time(sound) - pass->time;
    return is_at_top || (sound->run->node->flags & EAR_NODE_HAS_FADE_IN) ? -EAR_NEVER : begin_frame;
}

/* `early_frames` before the cursor's time, for a sound that rings in. */
static void start_voice(ear_pass *pass, ear_sound *sound, int64_t early_frames) {
    ear_playback *playback = pass->playback;
    ear_voice_setup setup = {
        .first_frame = playback->frame + sound->cursor_time - pass->time - early_frames,
        .cursor = sound->cursor,
        .resamples = sound->resamples,
        .ramp_in_frame = choose_ramp_in(pass, sound),
        .bus = sound->run->bus,
        .tone = sound->tone,
        .source = sound->source,
        .call = {pass->play->command.instance, pass->play->command.object,
                 pass->time - ear_sound_begin_time(sound)},
    };
    setup.cursor.position -= early_frames * setup.cursor.step;
    sound->voice = ear_voice_start(playback->mixer, &setup);
    sound->voiced_frame = playback->frame;
    sound->told_lack = EAR_REASON_NONE;
    if (!sound->voice) {
        ear_pass_due(pass, pass->time + EAR_STEP_FRAMES);
    }
}

/* Takes away a voice that it may not keep. Returns whether it is a stream that waits for pages. */
static bool review(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    if (!sound->is_announced) {
        announce(pass, sound);
    }
    ear_grants_claim(playback, sound);
    if (sound->claim != EAR_CLAIM_GRANTED) {
        bool had_voice = sound->voice || sound->cursor_time == ear_sound_begin_time(sound);
        ear_sound_fall_silent(playback, sound);
        /* It is no underrun if its pages take a moment when it comes back. */
        sound->told_lack = EAR_REASON_LATE;
        if (sound->pages && had_voice) {
            ear_pass_due(pass, pass->time + EAR_RAMP_FRAMES);
        }
        return false;
    }
    ear_reason lack =
        sound->voice ? ear_supply_running_out(pass, sound) : ear_supply_lack(playback, sound);
    if (lack != EAR_REASON_NONE) {
        ear_sound_fall_silent(playback, sound);
        ear_supply_tell_lack(pass, sound, lack);
    }
    return lack == EAR_REASON_LATE && sound->pages;
}

static bool follows(const ear_sound *sound, const ear_sound *earlier) {
    ear_ticks gap = sound->run->start - earlier->run->end;
    return !sound->has_begun && sound->is_joined && sound != earlier && !sound->run->is_scout &&
           gap > -EAR_TICKS_PER_FRAME && gap < EAR_TICKS_PER_FRAME;
}

static bool has_successor(const ear_pass *pass, const ear_sound *sound) {
    EAR_FOR_EACH_SOUND(index, pass->playback, pass->play) {
        if (follows(&pass->playback->sounds[index], sound)) {
            return true;
        }
    }
    return false;
}

static bool follows_a_voice(const ear_pass *pass, const ear_sound *sound) {
    EAR_FOR_EACH_SOUND(index, pass->playback, pass->play) {
        const ear_sound *other = &pass->playback->sounds[index];
        if (other->voice && follows(sound, other)) {
            return true;
        }
    }
    return false;
}

/* The next item has its voice early: it rings in, and a pause's ramp-out may run on into it. */
static void prepare_successor(ear_pass *pass, ear_sound *sound) {
    ear_playback *playback = pass->playback;
    if (!sound->is_joined || !ear_sound_wants_voice(sound) || !follows_a_voice(pass, sound)) {
        ear_sound_fall_silent(playback, sound);
        return;
    }
    int64_t ring_frames =
        sound->resamples ? ear_mixer_ring_in_frames(playback->mixer, &sound->cursor) : 0;
    int64_t wait_frames = sound->cursor_time - pass->time;
    ear_pass_due(pass, sound->cursor_time - ring_frames - EAR_RAMP_FRAMES);
    if (!sound->voice && wait_frames <= ring_frames + EAR_RAMP_FRAMES &&
        ear_supply_lack(playback, sound) == EAR_REASON_NONE) {
        start_voice(pass, sound, ear_min(ring_frames, wait_frames));
    }
}

static void tell_whether_heard(ear_playback *playback, ear_play_state *play) {
    bool is_any_due = false;
    ear_reason reason =
        play->standing == EAR_STANDING_OUTRANKED ? EAR_REASON_LIMIT : EAR_REASON_INAUDIBLE;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        is_any_due = is_any_due || (sound->claim != EAR_CLAIM_NONE && !sound->is_muted);
        if (sound->claim == EAR_CLAIM_GRANTED) {
            reason = EAR_REASON_NONE;
            break;
        }
        reason = sound->claim == EAR_CLAIM_WAITING ? EAR_REASON_VOICES : reason;
    }
    if (is_any_due && reason != play->unheard) {
        play->unheard = (uint8_t)reason;
        ear_play_tell(playback, play,
                      reason != EAR_REASON_NONE ? EAR_NOTICE_VIRTUAL : EAR_NOTICE_REAL, reason,
                      EAR_NONE);
    }
}

/* In a gap it is not, since nothing would tell it that the listener has come near. */
static bool is_far_off(const ear_playback *playback, const ear_play_state *play) {
    if (play->unheard != EAR_REASON_INAUDIBLE || play->event->foresight_ticks > 0 ||
        (play->event->flags & EAR_EVENT_IS_MUSIC)) {
        return false;
    }
    bool is_any_due = false;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        if (ear_sound_is_due(sound) && ear_sound_is_in_range(sound)) {
            return false;
        }
        is_any_due = is_any_due || ear_sound_is_due(sound);
    }
    return is_any_due;
}

static void note_whether_far_off(ear_playback *playback, ear_play_state *play) {
    bool was_far_off = play->is_far_off;
    play->is_far_off = is_far_off(playback, play);
    if (was_far_off && !play->is_far_off) {
        ear_play_rouse(playback, play);
    }
}

void ear_voicing_update(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    bool streams_wait = false;
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        ear_sound *sound = &playback->sounds[index];
        streams_wait = (ear_sound_is_due(sound) && review(pass, sound)) || streams_wait;
    }
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        ear_sound *sound = &playback->sounds[index];
        /* Streamed layers come back together. */
        bool holds_back = streams_wait && sound->pages && pass->time > ear_sound_begin_time(sound);
        if (!sound->voice && sound->claim == EAR_CLAIM_GRANTED && !holds_back &&
            ear_supply_lack(playback, sound) == EAR_REASON_NONE) {
            start_voice(pass, sound, 0);
            ear_supply_running_out(pass, sound);
        }
    }
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        ear_sound *sound = &playback->sounds[index];
        if (!sound->has_begun && !sound->run->is_scout) {
            prepare_successor(pass, sound);
        }
        if (sound->voice) {
            sound->leads_on = sound->run->end != EAR_NEVER && has_successor(pass, sound);
            ear_fades_apply(pass, sound);
        }
    }
    tell_whether_heard(playback, pass->play);
    note_whether_far_off(playback, pass->play);
}

bool ear_voicing_follow_move(ear_playback *playback, ear_play_state *play) {
    bool is_enough = true;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound *sound = &playback->sounds[index];
        bool was_audible = sound->is_audible;
        ear_sound_follow_move(playback, sound);
        is_enough = is_enough && sound->is_audible == was_audible;
        if (is_enough && sound->claim != EAR_CLAIM_NONE) {
            ear_grants_claim(playback, sound);
        }
    }
    ear_space_watch(playback, play);
    return is_enough && !ear_limits_may_return(playback, play);
}

void ear_voicing_suspend(ear_playback *playback, ear_play_state *play) {
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound_fall_silent(playback, &playback->sounds[index]);
        ear_grants_withdraw(playback, &playback->sounds[index]);
    }
}
