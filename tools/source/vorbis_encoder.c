#include "source/vorbis_encoder.h"

#include <vorbis/vorbisenc.h>

struct vorbis_encoder {
    const vorbis_taker *taker;
    float quality;
    bool has_begun;
    vorbis_info info;
    vorbis_info info_as_read; /* a decoder needs its own, from the headers */
    vorbis_dsp_state state;
    vorbis_block block;
    int64_t frames_out;
};

vorbis_encoder *vorbis_encoder_new(float quality, const vorbis_taker *taker) {
    vorbis_encoder *encoder = g_new0(vorbis_encoder, 1);
    encoder->taker = taker;
    encoder->quality = quality;
    vorbis_info_init(&encoder->info);
    vorbis_info_init(&encoder->info_as_read);
    return encoder;
}

void vorbis_encoder_free(vorbis_encoder *encoder) {
    if (encoder->has_begun) {
        encoder->taker->end(encoder->taker->user);
    }
    vorbis_block_clear(&encoder->block);
    vorbis_dsp_clear(&encoder->state);
    vorbis_info_clear(&encoder->info);
    vorbis_info_clear(&encoder->info_as_read);
    g_free(encoder);
}

static bool make_headers(vorbis_encoder *encoder, ogg_packet packets[3]) {
    vorbis_comment comment;
    vorbis_comment_init(&comment);
    bool ok = vorbis_analysis_headerout(&encoder->state, &comment, &packets[0], &packets[1],
                                        &packets[2]) == 0;
    for (int i = 0; ok && i < 3; i++) {
        ok = vorbis_synthesis_headerin(&encoder->info_as_read, &comment, &packets[i]) == 0;
    }
    vorbis_comment_clear(&comment);
    return ok;
}

static bool begin(vorbis_encoder *encoder, const audio_page *page, GError **error) {
    ogg_packet packets[3];
    if (vorbis_encode_init_vbr(&encoder->info, page->channels, page->rate_hz,
                               encoder->quality / 10) != 0 ||
        vorbis_analysis_init(&encoder->state, &encoder->info) != 0 ||
        vorbis_block_init(&encoder->state, &encoder->block) != 0 ||
        !make_headers(encoder, packets)) {
        return source_fail(error, "Vorbis cannot encode it at %u Hz and quality %g", page->rate_hz,
                           (double)encoder->quality);
    }
    g_autoptr(GBytes) identification = g_bytes_new(packets[0].packet, (size_t)packets[0].bytes);
    g_autoptr(GBytes) codebooks = g_bytes_new(packets[2].packet, (size_t)packets[2].bytes);
    vorbis_headers headers = {&encoder->info_as_read, identification, codebooks};
    encoder->has_begun = true;
    return encoder->taker->begin(encoder->taker->user, &headers, error);
}

static bool pass_packets(vorbis_encoder *encoder, GError **error) {
    while (vorbis_analysis_blockout(&encoder->state, &encoder->block) == 1) {
        ogg_packet made;
        if (vorbis_analysis(&encoder->block, &made) != 0) {
            return source_fail(error, "the Vorbis encoder failed on it");
        }
        vorbis_packet packet = {.data = made.packet,
                                .bytes = (size_t)made.bytes,
                                .keep_frames = (uint32_t)(made.granulepos - encoder->frames_out)};
        encoder->frames_out = made.granulepos;
        if (!encoder->taker->take(encoder->taker->user, &packet, error)) {
            return false;
        }
    }
    return true;
}

bool vorbis_encoder_take(void *user, const audio_page *page, GError **error) {
    vorbis_encoder *encoder = user;
    if (!encoder->has_begun && !begin(encoder, page, error)) {
        return false;
    }
    float **planes = vorbis_analysis_buffer(&encoder->state, (int)page->frames);
    for (uint32_t channel = 0; channel < page->channels; channel++) {
        memcpy(planes[channel], page->planes[channel], page->frames * sizeof(float));
    }
    vorbis_analysis_wrote(&encoder->state, (int)page->frames);
    return pass_packets(encoder, error);
}

bool vorbis_encoder_finish(vorbis_encoder *encoder, GError **error) {
    if (!encoder->has_begun) {
        return true;
    }
    vorbis_analysis_wrote(&encoder->state, 0);
    return pass_packets(encoder, error);
}
