/* Reads times, which may be in beats or bars, and meters. The result is left alone if the value is
 * faulty. */
#ifndef EAR_TOOLS_TIMES_H
#define EAR_TOOLS_TIMES_H

#include "project/document.h"

void read_time(project_reader *reader, const doc_value *value, model_time_range *time);
void read_time_range(project_reader *reader, const doc_value *value, model_time_range *range);
void read_time_span(project_reader *reader, const doc_value *value, model_time_range *span);
void read_meter(project_reader *reader, const doc_value *value, model_meter *meter);

/* Whether `time` is at least `mark`, whatever the tempo. */
bool time_reaches(model_time time, model_time mark);

static inline model_meter meter_or_default(model_meter meter) {
    return meter.beat_unit > 0 ? meter : (model_meter){4, 4};
}

#endif
