/* Renders what a game captured: playback is given the same inputs at the same moments. */
#ifndef EAR_TOOLS_REPLAY_H
#define EAR_TOOLS_REPLAY_H

#include "replay/capture_file.h"

/* Writes the WAV whole or not at all, at the game's own rate, and beginning at frame 0 of the
 * clock. False, with an error, on failure. One thread at a time. */
bool replay_to_file(const capture_file *capture, const audio_bank *audio, const char *wav_path,
                    diagnostics *list);

#endif
