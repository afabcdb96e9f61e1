/* The project format as JSON Schema (draft 7), for editors, made from the tables that the reader
 * reads by. It passes all that the reader does, and catches what one file's shape can show. */
#ifndef EAR_TOOLS_JSON_SCHEMA_H
#define EAR_TOOLS_JSON_SCHEMA_H

/* The schema of earshot.yaml and what it includes, and that of a timeline. The caller frees the
 * text. Any thread. They end the program if a table does not say what one of its keys holds. */
char *json_schema_of_project(void);
char *json_schema_of_timeline(void);

#endif
