/* Reads each section into the model, from all of the files that hold a part of it. A section may
 * use the names of those that are declared above it here. */
#ifndef EAR_TOOLS_SECTIONS_H
#define EAR_TOOLS_SECTIONS_H

#include "project/names.h"
#include "project/schema.h"

/* The entries of all the parts of a section, as one map. */
const doc_value *join_section(project_reader *reader, const GPtrArray *parts);

void read_settings(project_reader *reader, const section_fields *sections);
void read_switches(project_reader *reader, const section_fields *sections);
void read_parameters(project_reader *reader, const section_fields *sections);
void read_buses(project_reader *reader, const section_fields *sections);
void read_snapshots(project_reader *reader, const section_fields *sections);
void read_events(project_reader *reader, const section_fields *sections);
void read_groups(project_reader *reader, const section_fields *sections);
void read_signals(project_reader *reader, const section_fields *sections);

#endif
