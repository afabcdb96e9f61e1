/* Questions about Wwise's objects, whichever schema wrote them. An element may be NULL, and then
 * has nothing. Results belong to the work unit, but the caller frees a list. Any thread. */
#ifndef EAR_TOOLS_WWISE_ELEMENTS_H
#define EAR_TOOLS_WWISE_ELEMENTS_H

#include "import/wwise/work_unit.h"

#define NO_GUID "{00000000-0000-0000-0000-000000000000}"

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (const element *(child) = first_child_of(parent); (child); (child) = (child)->next)

static inline const element *first_child_of(const element *parent) {
    return parent ? parent->first_child : NULL;
}

bool is_a(const element *item, const char *tag);

/* Whether its tag is among `tags`, which end in NULL. */
bool is_one_of(const element *item, const char *const *tags);

/* Whether it defines something with a GUID, and does not merely name it. */
bool is_object(const element *item);

/* "" if there is none. */
const char *attribute_of(const element *item, const char *key);

/* The first child with that tag, and that name unless it is NULL. */
const element *child_of(const element *parent, const char *tag, const char *name);

/* The text or the number in the first child with that tag. */
const char *text_in(const element *parent, const char *tag);
double number_in(const element *parent, const char *tag, double unsaid);

/* What it holds with that tag, however wrapped, but not in its children or in another object. */
GPtrArray *parts_of(const element *owner, const char *tag);
const element *part_of(const element *owner, const char *tag);

/* Its children, through folders and work units, less those that are not included. */
GPtrArray *members_of(const element *object);

/* The nearest object above it that is no folder or work unit. */
const element *owner_of(const element *item);

/* The nearest of it and its owners to have that flag, or else the topmost. */
const element *overrider_of(const element *object, const char *flag);

bool is_within(const element *item, const element *ancestor);

/* False if it, or anything above it, is left out for the platform. */
bool is_included(const element *item);

/* False unless all of the text is a number of a size that Wwise could have written. */
bool parse_number(const char *text, double *number);

/* A Property element, and its value for the platform or NULL. */
const element *property_of(const element *object, const char *name);
const char *value_of(const element *property);

double number_of(const element *object, const char *name, double unsaid);
bool flag_of(const element *object, const char *name, bool unsaid);

/* A whole number, such as one of a list of choices. */
int choice_of(const element *object, const char *name, int unsaid);

/* What the Reference of that name holds: an ObjectRef, or an object of its own. */
const element *reference_of(const element *object, const char *name);

/* The ObjectList of that name. */
const element *list_of(const element *object, const char *name);

/* The reference in one item of a list, which newer schemas may keep in a slot, under `slot_key`. */
const element *listed_reference(const element *item, const char *slot_key);

/* A music switch or a dialogue event has groups, and entries whose paths name a value of each. The
 * first and the last give references, with NULL for one that is empty. */
GPtrArray *arguments_of(const element *container);
GPtrArray *entries_of(const element *container);
GPtrArray *path_of_entry(const element *entry);

/* As Wwise shows it: \Events\Default Work Unit\Play_Step. The caller frees it. */
char *path_in_wwise(const element *item);

#endif
