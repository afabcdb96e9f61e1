#include "loader/decoder.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>
#include <vorbis/codec.h>

enum {
    HEADER_PACKETS = 3
};

struct ear_decoder {
    vorbis_info info;
    vorbis_dsp_state state;
    vorbis_block block;
};

typedef struct packet_list {
    const unsigned char *next;
    size_t bytes_left;
} packet_list;

static bool take_packet(packet_list *list, ogg_packet *packet) {
    uint32_t bytes = 0;
    if (list->bytes_left < sizeof bytes) {
        return false;
    }
    memcpy(&bytes, list->next, sizeof bytes);
    if (bytes > list->bytes_left - sizeof bytes || bytes > EAR_MAX_CHUNK_BYTES) {
        return false;
    }
    /* Without a granule position, libvorbis trims nothing. It never writes to a packet. */
    *packet = (ogg_packet){.packet = (unsigned char *)list->next + sizeof bytes,
                           .bytes = (long)bytes,
                           .granulepos = -1};
    list->next += sizeof bytes + bytes;
    list->bytes_left -= sizeof bytes + bytes;
    return true;
}

static bool read_headers(vorbis_info *info, packet_list list) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    bool ok = true;
    for (int i = 0; ok && i < HEADER_PACKETS; i++) {
        ogg_packet packet = {0};
        ok = take_packet(&list, &packet);
        packet.b_o_s = i == 0;
        ok = ok && vorbis_synthesis_headerin(info, &comment, &packet) == 0 && info->channels <= 2;
    }
    vorbis_comment_clear(&comment);
    return ok;
}

ear_decoder *ear_decoder_open(const ear_allocator *allocator, const void *setup, size_t bytes,
                              ear_reason *failure) {
    ear_decoder *decoder = ear_allocate(allocator, 1, sizeof *decoder);
    if (!decoder) {
        *failure = EAR_REASON_BUDGET;
        return NULL;
    }
    vorbis_info_init(&decoder->info);
    if (!read_headers(&decoder->info, (packet_list){setup, bytes}) ||
        vorbis_synthesis_init(&decoder->state, &decoder->info) != 0 ||
        vorbis_block_init(&decoder->state, &decoder->block) != 0) {
        ear_decoder_close(decoder, allocator);
        *failure = EAR_REASON_DAMAGED;
        return NULL;
    }
    return decoder;
}

void ear_decoder_close(ear_decoder *decoder, const ear_allocator *allocator) {
    if (decoder) {
        vorbis_block_clear(&decoder->block);
        vorbis_dsp_clear(&decoder->state);
        vorbis_info_clear(&decoder->info);
        ear_free(allocator, decoder);
    }
}

static void round_samples(int16_t *to, const float *from, uint32_t count, float scale) {
    for (uint32_t i = 0; i < count; i++) {
        float x = from[i] * scale;
        x = x > (float)INT16_MIN ? x : (float)INT16_MIN; /* also takes NaN */
        x = x < (float)INT16_MAX ? x : (float)INT16_MAX;
        to[i] = (int16_t)((double)x + copysign(0.5, x));
    }
}

static bool decode_packet(ear_decoder *decoder, packet_list *list) {
    ogg_packet packet;
    return take_packet(list, &packet) && vorbis_synthesis(&decoder->block, &packet) == 0 &&
           vorbis_synthesis_blockin(&decoder->state, &decoder->block) == 0;
}

static bool decode_vorbis(ear_decoder *decoder, const ear_bank_file *file,
                          const ear_bank_chunk *chunk, const void *bytes, int16_t *const planes[2],
                          uint32_t frames) {
    if ((uint32_t)decoder->info.channels != file->channels ||
        vorbis_synthesis_restart(&decoder->state) != 0) {
        return false;
    }
    packet_list list = {bytes, chunk->bytes};
    uint32_t left_to_skip = chunk->skip_frames;
    for (uint32_t done = 0; done < frames;) {
        if (!decode_packet(decoder, &list)) {
            return false;
        }
        float **samples = NULL;
        int ready = vorbis_synthesis_pcmout(&decoder->state, &samples);
        uint32_t skipped = (uint32_t)ear_min(left_to_skip, ready);
        uint32_t kept = (uint32_t)ear_min((uint32_t)ready - skipped, frames - done);
        for (uint32_t channel = 0; kept > 0 && channel < file->channels; channel++) {
            round_samples(planes[channel] + done, samples[channel] + skipped, kept,
                          32768.0F / file->gain);
        }
        vorbis_synthesis_read(&decoder->state, ready);
        left_to_skip -= skipped;
        done += kept;
    }
    return true;
}

static bool copy_pcm(const ear_bank_file *file, const ear_bank_chunk *chunk,
                     const unsigned char *bytes, int16_t *const planes[2], uint32_t frames) {
    uint64_t plane_bytes = (uint64_t)frames * sizeof(int16_t);
    if (chunk->bytes != plane_bytes * file->channels) {
        return false;
    }
    for (uint32_t channel = 0; channel < file->channels; channel++) {
        memcpy(planes[channel], bytes + channel * plane_bytes, (size_t)plane_bytes);
    }
    return true;
}

bool ear_decode_page(ear_decoder *decoder, const ear_bank_file *file, const ear_bank_chunk *chunk,
                     const void *bytes, int16_t *const planes[2], uint32_t frames) {
    return decoder ? decode_vorbis(decoder, file, chunk, bytes, planes, frames)
                   : copy_pcm(file, chunk, bytes, planes, frames);
}
