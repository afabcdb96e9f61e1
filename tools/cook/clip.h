/* The part of a file that a node plays, from the project's times to source frames. */
#ifndef EAR_TOOLS_CLIP_H
#define EAR_TOOLS_CLIP_H

#include "cook/pace.h"
#include "source/media.h"

/* A node's model_file_options, in seconds from the start of the file. */
typedef struct clip_request {
    const char *path;
    bool loops; /* round the file's own loop points */
    bool from_random;
    model_range from_s;
    model_range trim_s;
    model_range loop_start_s;
    model_range loop_end_s;
    model_range prefetch_s;
} clip_request;

/* Both suit any thread that has the list to itself. */
clip_request clip_request_of(const model_node *node, time_reader *times, bool loops);

/* Fills in all but the clip's `file`. False, with errors, if the times do not fit the media. */
bool clip_of_request(const clip_request *request, const cooked_media *media, diagnostics *list,
                     ear_bank_clip *clip);

#endif
