/* The text of an imported timeline. Its first line holds a checksum of the rest, by which a later
 * import tells whether anyone has worked on it. Any thread. */
#ifndef EAR_TOOLS_IMPORT_TIMELINE_TEXT_H
#define EAR_TOOLS_IMPORT_TIMELINE_TEXT_H

#include "import/chart/tempos.h"

/* From chart_tempo and chart_cue, in the order given. The caller frees it. */
char *timeline_text_new(const GArray *tempos, const GArray *cues);

typedef enum timeline_origin {
    TIMELINE_AS_IMPORTED, /* whatever a checkout has done to its line ends */
    TIMELINE_EDITED,
    TIMELINE_FOREIGN,
} timeline_origin;

timeline_origin timeline_text_origin(const char *text);

#endif
