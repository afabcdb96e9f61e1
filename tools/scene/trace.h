/* Notices as JSON Lines. One thread at a time may use a trace. */
#ifndef EAR_TOOLS_TRACE_H
#define EAR_TOOLS_TRACE_H

#include "scene/performer.h"

#include <stdio.h>

typedef struct trace trace;

/* The stream stays the caller's, who also checks it for write errors. */
trace *trace_new(FILE *to);
void trace_free(trace *log);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(trace, trace_free)

/* Writes a line. The parts of a report are kept until their `report` comes. */
void trace_add(trace *log, const ear_notice *notice, scene_play play);

#endif
