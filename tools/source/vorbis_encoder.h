/* Encodes pages of sound as Vorbis packets. Equal sound gives equal packets. */
#ifndef EAR_TOOLS_SOURCE_VORBIS_ENCODER_H
#define EAR_TOOLS_SOURCE_VORBIS_ENCODER_H

#include "source/audio_sink.h"
#include "source/vorbis.h"

typedef struct vorbis_encoder vorbis_encoder;

/* `quality` is from 0 to 10. The taker must outlast the encoder. */
vorbis_encoder *vorbis_encoder_new(float quality, const vorbis_taker *taker);
void vorbis_encoder_free(vorbis_encoder *encoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(vorbis_encoder, vorbis_encoder_free)

/* A page_taker, whose `user` is the encoder. */
bool vorbis_encoder_take(void *user, const audio_page *page, GError **error);

bool vorbis_encoder_finish(vorbis_encoder *encoder, GError **error);

#endif
