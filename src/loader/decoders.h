/* Who keeps each Vorbis decoder open: the units being loaded, and the streams that are playing.
 * Files that were encoded alike share one. It counts against the budget while anyone keeps it. */
#ifndef EAR_LOADER_DECODERS_H
#define EAR_LOADER_DECODERS_H

#include "loader/state.h"

/* What loading the unit would add, besides its samples. */
uint64_t ear_decoders_cost_bytes(const ear_loader *loader, uint32_t unit);

/* The job of a page also makes its file a stream. */
void ear_decoders_begin_job(ear_loader *loader, uint32_t unit);
void ear_decoders_end_job(ear_loader *loader, uint32_t unit);
void ear_decoders_end_stream(ear_loader *loader, uint32_t file);

#endif
