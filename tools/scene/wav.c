#include "scene/wav.h"

#include <glib.h>
#include <unistd.h>

#define FORMAT_IEEE_FLOAT 3

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

static void put_16(FILE *to, uint16_t value) {
    fwrite(&value, sizeof value, 1, to);
}

static void put_32(FILE *to, uint32_t value) {
    fwrite(&value, sizeof value, 1, to);
}

static void put_chunk(FILE *to, const char *tag, uint32_t bytes) {
    fputs(tag, to);
    put_32(to, bytes);
}

static void put_header(FILE *to, uint32_t frames, uint32_t rate_hz) {
    uint32_t data_bytes = frames * WAV_FRAME_BYTES;
    put_chunk(to, "RIFF", WAV_HEADER_BYTES - 8 + data_bytes);
    fputs("WAVE", to);
    put_chunk(to, "fmt ", 18);
    put_16(to, FORMAT_IEEE_FLOAT);
    put_16(to, 2); /* channels */
    put_32(to, rate_hz);
    put_32(to, rate_hz * WAV_FRAME_BYTES);
    put_16(to, WAV_FRAME_BYTES);
    put_16(to, 32); /* bits a sample */
    put_16(to, 0);  /* bytes of extension */
    put_chunk(to, "fact", 4);
    put_32(to, frames);
    put_chunk(to, "data", data_bytes);
}

void wav_begin(FILE *to) {
    put_header(to, 0, 0);
}

void wav_append(FILE *to, const float *stereo, size_t frames) {
    fwrite(stereo, WAV_FRAME_BYTES, frames, to);
}

bool wav_finish(FILE *to, int64_t frames, uint32_t rate_hz) {
    if (fseek(to, 0, SEEK_SET) != 0) {
        return false;
    }
    put_header(to, (uint32_t)frames, rate_hz);
    return ftruncate(fileno(to), WAV_HEADER_BYTES + frames * WAV_FRAME_BYTES) == 0;
}
