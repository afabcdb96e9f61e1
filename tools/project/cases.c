#include "project/cases.h"

#define MAX_WARNINGS_PER_PATH 50U

static bool has_other(const model_node *node) {
    return child_at(node, node->children->len - 1)->value == EAR_NONE;
}

/* Gives `node` the cases that only `fallback` has, and tells whether there were any. The cases of
 * both are in order of value. */
static bool borrow_cases(const model_node *node, const model_node *fallback, uint32_t level_count) {
    if (level_count == 0 || node == fallback) {
        return false;
    }
    bool takes_all = has_other(node);
    bool borrowed = false;
    guint at = 0;
    for (guint i = 0; i < fallback->children->len; i++) {
        const model_child *offer = child_at(fallback, i);
        while (at < node->children->len && child_at(node, at)->value < offer->value) {
            at++;
        }
        if (at < node->children->len && child_at(node, at)->value == offer->value) {
            borrowed |= borrow_cases(child_at(node, at)->node, offer->node, level_count - 1);
        } else if (!takes_all) {
            g_array_insert_vals(node->children, at, offer, 1);
            borrowed = true;
        }
    }
    return borrowed;
}

void fill_languages(event_reading *reading, model_node *node, uint32_t inner_count) {
    guint language_count = node->subject->values->len;
    g_autofree const model_node **own = g_new0(const model_node *, language_count);
    const model_node *other = NULL;
    for (guint i = 0; i < node->children->len; i++) {
        const model_child *child = child_at(node, i);
        *(child->value == EAR_NONE ? &other : &own[child->value]) = child->node;
    }
    g_array_set_size(node->children, 0);
    for (guint language = 0; language < language_count; language++) {
        const model_node *chosen = own[language] ? own[language] : other;
        reading->lacks[language] |= !chosen;
        for (guint i = 0; i < language_count && (!chosen || inner_count > 0); i++) {
            if (!chosen) {
                chosen = own[i];
            } else if (own[i] && borrow_cases(chosen, own[i], inner_count) &&
                       chosen == own[language]) {
                reading->lacks[language] = true;
            }
        }
        add_child(node, chosen, language);
    }
}

static void warn_of_gap(event_reading *reading, path_search *search, const char *values) {
    diagnostics *list = reading->reader->list;
    const doc_value *path = search->path;
    if (++search->warning_count <= MAX_WARNINGS_PER_PATH) {
        diagnose_warning(list, path->place, "event '%s' has no file for%s, and no `other`",
                         reading->name->name, values);
    } else {
        diagnose_warning(list, path->place, "'%s' lacks more combinations than the %u shown",
                         path->text, MAX_WARNINGS_PER_PATH);
    }
}

static void find_gaps(event_reading *reading, path_search *search, const model_node *node,
                      GString *values) {
    if (node->kind != MODEL_SWITCH) {
        return;
    }
    const model_switch *subject = node->subject;
    if (switch_is_language(subject)) {
        find_gaps(reading, search, child_at(node, 0)->node, values);
        return;
    }
    size_t length = values->len;
    guint at = 0;
    for (guint i = 0; i <= subject->values->len; i++) {
        if (search->warning_count > MAX_WARNINGS_PER_PATH) {
            return;
        }
        bool is_other = i == subject->values->len;
        g_string_append_printf(g_string_truncate(values, length), " %s=%s", subject->name,
                               is_other ? OTHER_CASE : (const char *)subject->values->pdata[i]);
        if (at < node->children->len && (is_other || child_at(node, at)->value == i)) {
            find_gaps(reading, search, child_at(node, at++)->node, values);
        } else if (!is_other && !has_other(node)) {
            warn_of_gap(reading, search, values->str);
        }
    }
}

void warn_of_gaps(event_reading *reading, path_search *search, const model_node *tree) {
    g_autoptr(GString) values = g_string_new(NULL);
    find_gaps(reading, search, tree, values);
}
