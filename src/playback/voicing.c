#include "playback/voicing.h"

#include "playback/fades.h"
#include "playback/sounds.h"
#include "playback/state.h"
#include "playback/supply.h"

static void announce(ear_pass *pass, ear_sound *sound) {
    ear_play_state *play = pass->play;
    sound->is_announced = true;
    play->has_sounded = true;
    play->has_told_skip = false;
    if (!ear_fades_is_cutting_off(play)) {
        ear_play_tell(pass->playback, play, EAR_NOTICE_START, EAR_REASON_NONE,
                      sound->cursor.clip->file);
    } else if (!sound->is_joined) {
        sound->gain = 0;
    }
}

/* The frame from which a new voice ramps in, or -EAR_NEVER if it starts at full level. */
static int64_t choose_ramp_in(const ear_pass *pass, const ear_sound *sound) {
    ear_play_state *play = pass->play;
    if (pass->time > ear_sound_begin_time(sound) || sound->is_carried_over) {
        play->ramp_in_frame = pass->playback->frame;
        return play->ramp_in_frame;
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
        .gain = sound->gain,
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
        ear_sound_fall_silent(playback, sound);
        /* It is no underrun if its pages take a moment when it comes back. */
        sound->told_lack = EAR_REASON_LATE;
        if (sound->pages) {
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
    ear_ticks gap = sound->run->start - earlier->end;
    return !sound->has_begun && sound->is_joined && sound != earlier &&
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
    if (!sound->is_joined || sound->gain == 0 || !follows_a_voice(pass, sound)) {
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

void ear_voicing_update(ear_pass *pass) {
    ear_playback *playback = pass->playback;
    bool streams_wait = false;
    EAR_FOR_EACH_SOUND(index, playback, pass->play) {
        ear_sound *sound = &playback->sounds[index];
        streams_wait = (sound->has_begun && review(pass, sound)) || streams_wait;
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
        if (!sound->has_begun) {
            prepare_successor(pass, sound);
        }
        if (sound->voice) {
            sound->leads_on = sound->end != EAR_NEVER && has_successor(pass, sound);
            ear_fades_apply(pass, sound);
        }
    }
}

void ear_voicing_suspend(ear_playback *playback, ear_play_state *play) {
    EAR_FOR_EACH_SOUND(index, playback, play) {
        ear_sound_fall_silent(playback, &playback->sounds[index]);
        ear_grants_withdraw(playback, &playback->sounds[index]);
    }
}
