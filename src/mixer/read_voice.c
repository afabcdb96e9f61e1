/* Finds a voice's samples, and hands them to the resampler. */
#include "mixer/state.h"

#include <string.h>

static const int16_t *find_frame(const ear_mixer *mixer, ear_voice *voice, uint32_t frame) {
    if (frame - voice->stretch.first_frame >= voice->stretch.frames) {
        voice->stretch = ear_stretch_at(mixer->pins->exchange, voice->cursor.clip->file, frame);
    }
    const int16_t *samples = ear_pins_samples(mixer->pins, &voice->stretch);
    return samples ? samples + (frame - voice->stretch.first_frame) : NULL;
}

/* Copies `count` source frames from `ahead` of the cursor to the mixer's window, across a loop's
 * seam, a page's edge or the ends of the clip. */
static void gather(ear_mixer *mixer, ear_voice *voice, int64_t ahead, int64_t count) {
    for (int64_t done = 0; done < count;) {
        ear_passage passage = ear_cursor_passage(&voice->cursor, ahead + done);
        int64_t frames = ear_min(passage.frames, count - done);
        const int16_t *samples = NULL;
        if (!passage.is_silent) {
            samples = find_frame(mixer, voice, passage.first_frame);
            uint32_t stretch_end = voice->stretch.first_frame + voice->stretch.frames;
            frames = ear_min(frames, stretch_end - passage.first_frame);
        }
        for (size_t channel = 0; channel < (voice->is_stereo ? 2U : 1U); channel++) {
            int16_t *into = &mixer->window[channel][done];
            size_t bytes = (size_t)frames * sizeof *into;
            if (samples) {
                memcpy(into, samples + channel * voice->stretch.frames, bytes);
            } else {
                memset(into, 0, bytes);
            }
        }
        done += frames;
    }
}

/* NULL unless they lie together, in the stretch that was read last. */
static const int16_t *find_in_place(const ear_mixer *mixer, const ear_voice *voice, int64_t first,
                                    int64_t end) {
    const ear_stretch *stretch = &voice->stretch;
    if (first < stretch->first_frame || end > (int64_t)stretch->first_frame + stretch->frames ||
        !ear_cursor_runs_straight(&voice->cursor, first, end)) {
        return NULL;
    }
    const int16_t *samples = ear_pins_samples(mixer->pins, stretch);
    return samples ? samples + (first - stretch->first_frame) : NULL;
}

void ear_voice_read(ear_mixer *mixer, ear_voice *voice, const ear_gain_ramp *gain, float *left,
                    float *right, uint32_t frames) {
    uint32_t fraction = (uint32_t)voice->cursor.position;
    int64_t reach = ear_sinc_reach(voice->filter);
    int64_t first = ear_cursor_frame(&voice->cursor) - reach;
    int64_t count =
        ((fraction + (frames - 1) * voice->cursor.step) >> EAR_FRACTION_BITS) + 1 + 2 * reach;
    const int16_t *samples = find_in_place(mixer, voice, first, first + count);
    ear_resample_source source = {{NULL, NULL}, voice->filter, fraction, voice->cursor.step};
    if (samples) {
        source.planes[0] = samples + reach;
        source.planes[1] = voice->is_stereo ? samples + voice->stretch.frames + reach : NULL;
    } else {
        gather(mixer, voice, -reach, count);
        source.planes[0] = &mixer->window[0][reach];
        source.planes[1] = voice->is_stereo ? &mixer->window[1][reach] : NULL;
    }
    ear_resample_mix(mixer->resampler, &source, gain, left, right, frames);
}
