#include "source/vorbis_decoder.h"

#include "source/formats.h"

#include <inttypes.h>

static bool begin(void *user, const vorbis_headers *headers, GError **error) {
    vorbis_decoder *decoder = user;
    channel_layout layout = layout_of_vorbis((uint32_t)headers->info->channels);
    if (!audio_sink_begin(decoder->sink, (uint32_t)headers->info->rate, &layout, error)) {
        return false;
    }
    return (vorbis_synthesis_init(&decoder->state, headers->info) == 0 &&
            vorbis_block_init(&decoder->state, &decoder->block) == 0) ||
           source_fail_damaged(error, "its Vorbis headers are not valid");
}

static bool take(void *user, const vorbis_packet *packet, GError **error) {
    vorbis_decoder *decoder = user;
    ogg_packet untrimmed = {
        .packet = (unsigned char *)packet->data, .bytes = (long)packet->bytes, .granulepos = -1};
    float **samples = NULL;
    int frames = -1;
    if (vorbis_synthesis(&decoder->block, &untrimmed) == 0 &&
        vorbis_synthesis_blockin(&decoder->state, &decoder->block) == 0) {
        frames = vorbis_synthesis_pcmout(&decoder->state, &samples);
    }
    if (frames < (int)(packet->skip_frames + packet->keep_frames)) {
        return source_fail_damaged(error, "its audio breaks off at frame %" PRIu64,
                                   decoder->sink->frames);
    }
    vorbis_synthesis_read(&decoder->state, frames);
    if (packet->keep_frames == 0 || !samples) {
        return true;
    }
    const float *planes[MAX_SOURCE_CHANNELS];
    for (uint32_t channel = 0; channel < decoder->sink->layout.channels; channel++) {
        planes[channel] = samples[channel] + packet->skip_frames;
    }
    return audio_sink_write_planes(decoder->sink, planes, packet->keep_frames, error);
}

static void end(void *user) {
    vorbis_decoder *decoder = user;
    vorbis_block_clear(&decoder->block);
    vorbis_dsp_clear(&decoder->state);
}

vorbis_taker vorbis_decoder_taker(vorbis_decoder *decoder) {
    return (vorbis_taker){begin, take, end, decoder};
}

bool read_vorbis(file_range file, audio_sink *sink, source_notes *notes, GError **error) {
    vorbis_decoder decoder = {.sink = sink};
    vorbis_taker taker = vorbis_decoder_taker(&decoder);
    return vorbis_read_packets(file, &taker, notes, error);
}
