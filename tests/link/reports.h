/* Reading the profiler's reports. They belong to the game's sandbox. */
#ifndef EAR_TESTS_REPORTS_H
#define EAR_TESTS_REPORTS_H

#include "engine/game.h"
#include "engine/profile/profile.h"

/* Builds the project, and starts the profiler. It may play a.wav and b.wav, of a second each, and
 * blip.wav, of 5 ms. */
void start_profiled(game *g, const char *project);

/* Sends commands, one to a line, and runs the game for a moment. */
void perform(game *g, const char *commands);

/* One look, with | in place of each tab. */
const char *look_at(game *g, ear_look look);

/* Looks, and pulls until the voices have come. */
const char *look_at_voices(game *g);

/* How many lines match a pattern, in which * stands for anything. */
size_t count_lines(const char *report, const char *pattern);

/* A field of the first line that begins so, counted from 1. */
int64_t number_in(const char *report, const char *start, int field);

#define assert_line(report, pattern) expect_line_at((report), (pattern), __FILE__, __LINE__)
void expect_line_at(const char *report, const char *pattern, const char *file, int line);

#endif
