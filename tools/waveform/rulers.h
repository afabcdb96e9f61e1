/* The two ways in which the picture tells time. */
#ifndef EAR_TOOLS_WAVEFORM_RULERS_H
#define EAR_TOOLS_WAVEFORM_RULERS_H

#include "waveform/canvas.h"

/* Minutes and seconds, as in 1:02.50. The caller frees it. */
char *clock_text(double at_s, int decimals);

void draw_time_axis(const canvas *sheet, band strip);

/* These take model_tempo. The grid runs down `field`, with its bars' numbers in `numbers`. */
void draw_grid(const canvas *sheet, const GArray *tempos, band numbers, band field);
void draw_tempos(const canvas *sheet, const GArray *tempos, band strip);

#endif
