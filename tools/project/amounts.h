/* Reads numbers with their units, alone or in pairs. The result is left alone if the value is
 * faulty. */
#ifndef EAR_TOOLS_AMOUNTS_H
#define EAR_TOOLS_AMOUNTS_H

#include "project/fields.h"

/* What belongs where the quantity does, as in "a gain, such as -6dB". */
const char *amount_wanted(ear_quantity quantity);

/* As `key` describes it. False if it is faulty. */
bool read_amount(project_reader *reader, const field *key, const doc_value *value, double *amount);

void read_fixed(project_reader *reader, const field *key, const doc_value *value,
                model_range *range);
void read_range(project_reader *reader, const field *key, const doc_value *value,
                model_range *range);
void read_span(project_reader *reader, const field *key, const doc_value *value, model_range *span);

/* Whether it is a list of two. `form` shows what belongs there. */
bool expect_pair(project_reader *reader, const doc_value *value, const char *form);

#endif
