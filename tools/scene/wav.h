/* A WAV file of 32-bit float stereo, written as it is mixed. It holds no date,
 * so equal sound gives equal bytes. The caller checks the stream for write errors. */
#ifndef EAR_TOOLS_WAV_H
#define EAR_TOOLS_WAV_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define WAV_HEADER_BYTES 58
#define WAV_FRAME_BYTES 8

/* The format counts bytes in 32 bits. */
#define WAV_MAX_FRAMES (((int64_t)UINT32_MAX - WAV_HEADER_BYTES) / WAV_FRAME_BYTES)

void wav_begin(FILE *to);
void wav_append(FILE *to, const float *stereo, size_t frames);

/* Cuts the file to `frames`, no more than it has, and completes its header. On failure, errno says
 * why. */
bool wav_finish(FILE *to, int64_t frames, uint32_t rate_hz);

#endif
