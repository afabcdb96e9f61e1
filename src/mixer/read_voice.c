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

/* Points `planes` at `count` source frames from `ahead` of the cursor. They are used where they lie
 * if they can be, and gathered across a loop's seam, a page's edge or the ends of the clip. */
static void find_window(ear_mixer *mixer, ear_voice *voice, int64_t ahead, int64_t count,
                        const int16_t *planes[2]) {
    for (int64_t done = 0; done < count;) {
        ear_passage passage = ear_cursor_passage(&voice->cursor, ahead + done);
        int64_t frames = ear_min(passage.frames, count - done);
        const int16_t *samples = NULL;
        if (!passage.is_silent) {
            samples = find_frame(mixer, voice, passage.first_frame);
            uint32_t stretch_end = voice->stretch.first_frame + voice->stretch.frames;
            frames = ear_min(frames, stretch_end - passage.first_frame);
        }
        if (samples && frames == count) {
            planes[0] = samples;
            planes[1] = voice->is_stereo ? samples + voice->stretch.frames : NULL;
            return;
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
    planes[0] = mixer->window[0];
    planes[1] = voice->is_stereo ? mixer->window[1] : NULL;
}

void ear_voice_read(ear_mixer *mixer, ear_voice *voice, const ear_gain_ramp *gain, float *left,
                    float *right, uint32_t frames) {
    ear_resample_source source = {.filter = voice->filter,
                                  .fraction = (uint32_t)voice->cursor.position,
                                  .step = voice->cursor.step};
    int64_t reach = voice->filter ? ear_sinc_reach(voice->filter) : 0;
    int64_t last = (source.fraction + (frames - 1) * source.step) >> EAR_FRACTION_BITS;
    find_window(mixer, voice, -reach, last + 1 + 2 * reach, source.planes);
    source.planes[0] += reach;
    if (voice->is_stereo) {
        source.planes[1] += reach;
    }
    ear_resample_mix(mixer->resampler, &source, gain, left, right, frames);
}
