/* The music that these tests play, at a tempo of 600, and short ways to read what was noticed. */
#ifndef EAR_TESTS_BAND_H
#define EAR_TESTS_BAND_H

#include "playback/stage.h"

#include <math.h>

#define BEAT ((size_t)4800)
#define BAR (4 * BEAT)

/* Each is saved under its own name, as a WAV file. So are `flat`, two bars at FLAT_LEVEL, and
 * `hush`, two bars of silence. */
typedef struct band {
    sandbox *box;
    sound a; /* these three are two bars of noise */
    sound b;
    sound c;
    sound fill; /* one bar */
    sound wide; /* a beat more than two bars, for a pickup or a tail */
} band;

/* For a SANDBOX_TEST's state. */
band band_new(void **state);

/* A project whose event `e` has these keys and the tempo. `more_events` is lines of YAML. The
 * switch `s` takes x (the default), y or z, `t` takes p (the default) or q, and `k` is a parameter.
 */
const char *music_project(sandbox *box, const char *keys, const char *more_events);

rendered render_music(sandbox *box, const char *keys, const char *lines);
rendered render_slowly(sandbox *box, const char *keys, const char *lines, double io_delay_s);

/* "a@0 fill@19200" */
const char *starts_of(sandbox *box, rendered out);

/* "1.1@0 1.2@4800" */
const char *beats_of(sandbox *box, rendered out);

/* "?Q@0 +Q@100 -Q@200", for `cue_soon`, `cue` and `cue_end`. */
const char *cues_of(sandbox *box, rendered out);

int64_t number_in(const json_t *line, const char *field);
bool has_type(const json_t *line, const char *type);

/* The frame of the first `start` of that file, which must have one. */
size_t first_start_of(rendered out, const char *file);

static inline double level_at(rendered out, size_t frame) {
    return out.audio.samples[2 * frame];
}

#define assert_starts(box, out, want) assert_string_equal(starts_of(box, out), want)
#define assert_beats(box, out, want) assert_string_equal(beats_of(box, out), want)
#define assert_cues(box, out, want) assert_string_equal(cues_of(box, out), want)
#define assert_level(out, frame, want) assert_true(fabs(level_at(out, frame) - (want)) < 5e-4)

#endif
