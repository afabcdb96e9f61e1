/* Reads the sound of an audio file of any kind. Any thread. */
#ifndef EAR_TOOLS_SOURCE_DECODE_H
#define EAR_TOOLS_SOURCE_DECODE_H

#include "source/audio_sink.h"

/* Gives the sink all of it, and finishes the sink. Errors leave out the file's name. */
bool source_decode(const char *path, audio_sink *sink, GError **error);

#endif
