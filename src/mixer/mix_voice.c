/* Adds a voice to its bus, span by span. Most go there straight from the resampler. */
#include "mixer/state.h"

static void find_gains(const ear_voice *voice, int64_t frame, uint32_t offset, float gains[2]) {
    float level = ear_ramp_at(&voice->level, frame);
    float edge = ear_ramp_at(&voice->edge, frame);
    for (size_t side = 0; side < 2; side++) {
        gains[side] = ear_glide_at(&voice->gains[side], offset) * level * edge;
    }
}

static inline void mix_span(ear_mixer *mixer, ear_voice *voice, const ear_gain_span *span) {
    if (voice->is_shaped) {
        ear_batch_add(mixer, voice, span);
    } else if (!ear_span_is_silent(span)) {
        ear_gain_ramp gain;
        for (size_t side = 0; side < 2; side++) {
            gain.start[side] = span->first[side] * EAR_SAMPLE_SCALE;
            gain.slope[side] =
                (span->last[side] - span->first[side]) * EAR_SAMPLE_SCALE / (float)span->frames;
        }
        ear_stereo_step *bus = ear_buses_input(&mixer->buses, voice->bus);
        ear_voice_read(mixer, voice, &gain, &bus->sides[0][span->offset],
                       &bus->sides[1][span->offset], span->frames);
    }
    if (voice->cursor.clip) {
        ear_cursor_advance_in_step(&voice->cursor, span->frames);
    }
    voice->frame += span->frames;
    voice->has_mixed = true;
}

static inline int64_t next_corner(const ear_voice *voice) {
    return ear_min(ear_ramp_corner(&voice->level, voice->frame),
                   ear_ramp_corner(&voice->edge, voice->frame));
}

static void mix_until(ear_mixer *mixer, ear_voice *voice, int64_t end_frame) {
    ear_gain_span span = {.offset = (uint32_t)(voice->frame - mixer->step_frame),
                          .frames = (uint32_t)(end_frame - voice->frame)};
    find_gains(voice, voice->frame, span.offset, span.first);
    find_gains(voice, end_frame, span.offset + span.frames, span.last);
    mix_span(mixer, voice, &span);
}

void ear_voice_mix(ear_mixer *mixer, ear_voice *voice, int64_t until_frame) {
    while (voice->frame < until_frame) {
        mix_until(mixer, voice, ear_min(next_corner(voice), until_frame));
        if (voice->is_shaped) {
            ear_batch_finish(mixer);
        }
    }
}

void ear_voice_mix_rest(ear_mixer *mixer, ear_voice *voice) {
    if (voice->frame != mixer->step_frame ||
        voice->frame < ear_max(voice->level.end_frame, voice->edge.end_frame)) {
        int64_t end_frame = mixer->step_frame + EAR_STEP_FRAMES;
        while (voice->frame < end_frame) {
            mix_until(mixer, voice, ear_min(next_corner(voice), end_frame));
        }
        return;
    }
    /* Most voices, in most steps: no fade is under way. */
    ear_gain_span span = {.frames = EAR_STEP_FRAMES};
    for (size_t side = 0; side < 2; side++) {
        span.first[side] = voice->gains[side].from * voice->level.to * voice->edge.to;
        span.last[side] = voice->gains[side].to * voice->level.to * voice->edge.to;
    }
    mix_span(mixer, voice, &span);
}
