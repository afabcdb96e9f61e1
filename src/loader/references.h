/* From what is referenced to the files that are needed. A change costs in proportion to the leaves
 * of its event, or to those that its value gates. */
#ifndef EAR_LOADER_REFERENCES_H
#define EAR_LOADER_REFERENCES_H

#include "loader/state.h"

void ear_references_preload(ear_loader *loader);
void ear_references_update(ear_loader *loader, const ear_want *want);

/* Whether all the gates of a leaf are referenced. */
bool ear_references_open_leaf(const ear_loader *loader, const ear_bank_leaf *leaf);

/* Lists the needed files of the leaves that a reference touches, with repeats, and counts them.
 * `files` may be NULL. */
size_t ear_references_list_files(const ear_loader *loader, uint32_t reference, uint32_t *files);

#endif
