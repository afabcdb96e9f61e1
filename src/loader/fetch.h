/* Reading, checking and decoding. It changes nothing that the questions read, and needs no lock. */
#ifndef EAR_LOADER_FETCH_H
#define EAR_LOADER_FETCH_H

#include "loader/state.h"

/* Loads the next page of a unit that has its room. Returns why it could not, if it could not. */
ear_reason ear_fetch_page(ear_loader *loader, uint32_t unit);

#endif
