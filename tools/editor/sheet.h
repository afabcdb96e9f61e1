/* The plain values of one node or one bus, and where they are written. Any thread. */
#ifndef EAR_TOOLS_EDITOR_SHEET_H
#define EAR_TOOLS_EDITOR_SHEET_H

#include "editor/edition.h"
#include "editor/patch.h"
#include "editor/request.h"

typedef struct value_sheet {
    const project_model *model;
    text_place place;
    const char *text;   /* of that file, as the edition read it */
    char *version;      /* of that text */
    const char *locked; /* why nothing here can be changed, or NULL */
    char *note;         /* what else a change reaches, or NULL */
    GPtrArray *keys;    /* const char * */

    const char *bus; /* NULL for a node */
    outline *tree;
    const outline_node *from;
} value_sheet;

/* `subject` is {bus} or {event, node}, with a tree_row's id. The caller frees the sheet, which
 * points into the edition. NULL, with an EDITOR_ERROR, if there is no such thing. */
value_sheet *sheet_open(const project_edition *edition, json_t *subject, GError **error);
void sheet_free(value_sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(value_sheet, sheet_free)

/* Changes whenever the text does. The caller frees it. */
char *text_version(const char *text);

/* {file, line, version, locked, note, fields: [{key, text, help, obstacle}]} */
json_t *sheet_as_json(const value_sheet *sheet);

/* The file's text with that value set, as patch_apply gives it. */
char *sheet_patch(const value_sheet *sheet, const char *key, const char *value, GError **error);

/* [{name, parent, volume, version, obstacle}] for every bus, in the model's order. */
json_t *sheet_faders(const project_edition *edition);

#endif
