/* The kinds of audio file, told apart by their content. Any thread may read one. */
#ifndef EAR_TOOLS_SOURCE_FORMATS_H
#define EAR_TOOLS_SOURCE_FORMATS_H

#include "source/audio_sink.h"
#include "source/file_range.h"
#include "source/notes.h"

/* Gives the sink all of the file's sound, or fails. */
typedef bool format_reader(file_range file, audio_sink *sink, source_notes *notes, GError **error);

format_reader read_wav;
format_reader read_aiff;
format_reader read_flac; /* plain, or in Ogg */
format_reader read_vorbis;
format_reader read_opus;
format_reader read_mp3;

typedef struct source_format {
    format_reader *read;
    file_range content;    /* the file, less any tags in front */
    bool can_pass_through; /* it is one Vorbis stream, in mono or stereo */
} source_format;

bool format_recognise(file_range file, source_format *format, GError **error);

#endif
