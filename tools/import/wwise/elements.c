#include "import/wwise/elements.h"

#include "import/shared/path_text.h"

#include <math.h>
#include <string.h>

#define LARGEST_NUMBER 1e12

bool is_a(const element *item, const char *tag) {
    return item && g_str_equal(item->tag, tag);
}

bool is_one_of(const element *item, const char *const *tags) {
    return item && g_strv_contains(tags, item->tag);
}

bool is_object(const element *item) {
    static const char *const others[] = {"WwiseDocument", "ActiveSource", "MediaID", NULL};
    return *item->id && !g_str_has_suffix(item->tag, "Ref") && !is_one_of(item, others) &&
           !g_str_equal(attribute_of(item, "PersistMode"), "Reference");
}

static bool only_holds(const element *item) {
    static const char *const holders[] = {"ChildrenList", "Folder", "WorkUnit", NULL};
    return is_one_of(item, holders);
}

const char *attribute_of(const element *item, const char *key) {
    for (const char **at = item ? item->attributes : NULL; at && *at; at += 2) {
        if (g_str_equal(*at, key)) {
            return at[1];
        }
    }
    return "";
}

const element *child_of(const element *parent, const char *tag, const char *name) {
    FOR_EACH_CHILD(child, parent) {
        if (is_a(child, tag) && (!name || g_str_equal(child->name, name))) {
            return child;
        }
    }
    return NULL;
}

const char *text_in(const element *parent, const char *tag) {
    const element *child = child_of(parent, tag, NULL);
    return child ? child->text : "";
}

double number_in(const element *parent, const char *tag, double unsaid) {
    double number = 0;
    return parse_number(text_in(parent, tag), &number) ? number : unsaid;
}

static void collect_parts(const element *owner, const char *tag, GPtrArray *found) {
    FOR_EACH_CHILD(child, owner) {
        if (is_a(child, tag)) {
            g_ptr_array_add(found, (void *)child);
        } else if (!is_a(child, "ChildrenList") && !is_object(child)) {
            collect_parts(child, tag, found);
        }
    }
}

GPtrArray *parts_of(const element *owner, const char *tag) {
    GPtrArray *found = g_ptr_array_new();
    collect_parts(owner, tag, found);
    return found;
}

const element *part_of(const element *owner, const char *tag) {
    g_autoptr(GPtrArray) found = parts_of(owner, tag);
    return found->len > 0 ? found->pdata[0] : NULL;
}

static void collect_members(const element *holder, GPtrArray *found) {
    FOR_EACH_CHILD(child, holder) {
        if (!flag_of(child, "Inclusion", true)) {
            continue;
        }
        if (only_holds(child)) {
            collect_members(child, found);
        } else if (is_a(holder, "ChildrenList")) {
            g_ptr_array_add(found, (void *)child);
        }
    }
}

GPtrArray *members_of(const element *object) {
    GPtrArray *found = g_ptr_array_new();
    collect_members(child_of(object, "ChildrenList", NULL), found);
    return found;
}

const element *owner_of(const element *item) {
    const element *above = item ? item->parent : NULL;
    while (above && (only_holds(above) || !is_object(above))) {
        above = above->parent;
    }
    return above;
}

const element *overrider_of(const element *object, const char *flag) {
    while (!flag_of(object, flag, false) && owner_of(object)) {
        object = owner_of(object);
    }
    return object;
}

bool is_within(const element *item, const element *ancestor) {
    while (item && item != ancestor) {
        item = item->parent;
    }
    return item != NULL;
}

bool is_included(const element *item) {
    while (item && (!*item->id || flag_of(item, "Inclusion", true))) {
        item = item->parent;
    }
    return !item;
}

bool parse_number(const char *text, double *number) {
    char *end = NULL;
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && fabs(*number) <= LARGEST_NUMBER;
}

const element *property_of(const element *object, const char *name) {
    return child_of(child_of(object, "PropertyList", NULL), "Property", name);
}

/* Other platforms' are gone, so one that names a platform names ours. */
static const element *most_specific(const element *parent, const char *tag) {
    const element *found = NULL;
    FOR_EACH_CHILD(child, parent) {
        const char *platform = attribute_of(child, "Platform");
        if (is_a(child, tag) && (!found || (*platform && !g_str_equal(platform, "Linked")))) {
            found = child;
        }
    }
    return found;
}

const char *value_of(const element *property) {
    const element *listed = most_specific(child_of(property, "ValueList", NULL), "Value");
    const char *value = listed ? listed->text : attribute_of(property, "Value");
    return *value ? value : NULL;
}

double number_of(const element *object, const char *name, double unsaid) {
    const char *value = value_of(property_of(object, name));
    double number = 0;
    return value && parse_number(value, &number) ? number : unsaid;
}

bool flag_of(const element *object, const char *name, bool unsaid) {
    const char *value = value_of(property_of(object, name));
    return value ? g_ascii_strcasecmp(value, "true") == 0 || g_str_equal(value, "1") : unsaid;
}

int choice_of(const element *object, const char *name, int unsaid) {
    double number = number_of(object, name, unsaid);
    return (int)CLAMP(number, -1e9, 1e9);
}

const element *reference_of(const element *object, const char *name) {
    const element *link = child_of(child_of(object, "ReferenceList", NULL), "Reference", name);
    const element *named = most_specific(link, "ObjectRef");
    return named ? named : first_child_of(most_specific(link, "Custom"));
}

const element *list_of(const element *object, const char *name) {
    return child_of(child_of(object, "ObjectLists", NULL), "ObjectList", name);
}

const element *listed_reference(const element *item, const char *slot_key) {
    while (is_a(item, "Reference") || is_a(item, "Local")) {
        item = item->first_child;
    }
    return item && g_str_has_suffix(item->tag, "Slot") ? reference_of(item, slot_key) : item;
}

static GPtrArray *references_in(const element *owner, const char *list_name, const char *old_tag,
                                const char *slot_key) {
    GPtrArray *references = g_ptr_array_new();
    const element *list = list_of(owner, list_name);
    FOR_EACH_CHILD(item, list ? list : child_of(owner, old_tag, NULL)) {
        g_ptr_array_add(references, (void *)listed_reference(item, slot_key));
    }
    return references;
}

GPtrArray *arguments_of(const element *container) {
    return references_in(container, "Arguments", "ArgumentList", "Argument");
}

GPtrArray *entries_of(const element *container) {
    const element *old_list = child_of(container, "EntryList", NULL);
    return old_list ? parts_of(old_list, "Entry") : parts_of(container, "MultiSwitchEntry");
}

GPtrArray *path_of_entry(const element *entry) {
    return references_in(entry, "EntryPath", "Path", "EntryPathObject");
}

char *path_in_wwise(const element *item) {
    GString *path = g_string_new(NULL);
    const char *file = "";
    for (; item; item = item->parent) {
        if (*item->name && is_object(item)) {
            g_string_prepend_c(g_string_prepend(path, item->name), '\\');
        }
        file = item->unit->path;
    }
    gssize folder_length = path_last_part(file) - file;
    if (folder_length > 0) {
        g_string_prepend_c(g_string_prepend_len(path, file, folder_length - 1), '\\');
        g_strdelimit(path->str, "/", '\\');
    }
    return g_string_free(path, FALSE);
}
