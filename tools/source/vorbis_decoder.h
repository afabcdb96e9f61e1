/* Decodes a run of Vorbis packets into a sink. */
#ifndef EAR_TOOLS_SOURCE_VORBIS_DECODER_H
#define EAR_TOOLS_SOURCE_VORBIS_DECODER_H

#include "source/audio_sink.h"
#include "source/vorbis.h"

/* Starts zeroed but for its sink. */
typedef struct vorbis_decoder {
    audio_sink *sink;
    vorbis_dsp_state state;
    vorbis_block block;
} vorbis_decoder;

/* It points to the decoder. */
vorbis_taker vorbis_decoder_taker(vorbis_decoder *decoder);

#endif
