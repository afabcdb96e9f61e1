/* The reader of each format. Each fills in an empty chart, or returns false with an error. A text
 * is valid UTF-8 whose lines end in LF, and is cut up as it is read. */
#ifndef EAR_TOOLS_IMPORT_FORMATS_H
#define EAR_TOOLS_IMPORT_FORMATS_H

#include "import/chart/chart.h"

typedef bool text_chart_reader(rhythm_chart *chart, char *text);

text_chart_reader read_osu;
text_chart_reader read_stepmania;
text_chart_reader read_clone_hero;
text_chart_reader read_labels;

bool read_midi(rhythm_chart *chart, const uint8_t *bytes, size_t length);

/* Reads the chart's file, in the format that its name or else its content shows. */
bool chart_read(rhythm_chart *chart);

#endif
