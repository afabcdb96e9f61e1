/* Finds the events that names stand for, once all events are read. */
#ifndef EAR_TOOLS_SIGNALS_H
#define EAR_TOOLS_SIGNALS_H

#include "project/reader.h"

/* By name or by `id`. NULL, without an error, if there is none. */
const model_event *event_find(const project_reader *reader, const char *name);

/* The same, with an error. */
const model_event *event_resolve(project_reader *reader, const char *name, text_place place);

/* What a signal plays, or NULL. */
const model_event *event_of_signal(const project_reader *reader, const char *name);

#endif
