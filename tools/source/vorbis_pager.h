/* Lays one stream of Vorbis packets out as the pages of a bank. */
#ifndef EAR_TOOLS_SOURCE_VORBIS_PAGER_H
#define EAR_TOOLS_SOURCE_VORBIS_PAGER_H

#include "source/entry.h"
#include "source/vorbis.h"

typedef struct vorbis_pager vorbis_pager;

/* The setup and the pages go to `entry`. Each packet also goes on to `next`. */
vorbis_pager *vorbis_pager_new(entry_writer *entry, const vorbis_taker *next);
void vorbis_pager_free(vorbis_pager *pager);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(vorbis_pager, vorbis_pager_free)

/* It points to the pager. */
vorbis_taker vorbis_pager_taker(vorbis_pager *pager);

/* Writes the last page. */
bool vorbis_pager_finish(vorbis_pager *pager, GError **error);

#endif
