#include "project/reading.h"

#include "project/schema.h"

#include <string.h>

void reading_clear(reading *result) {
    project_model_free(result->model);
}

void touch(sandbox *box, const char *names) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++) {
        sandbox_write(box, *name, "");
    }
}

reading read_folder(sandbox *box, const char *path) {
    g_autoptr(diagnostics) list = diagnostics_new();
    project_model *model = project_read(path, list);
    g_autofree char *text = diagnostics_text(list);
    g_autofree char *prefix = g_strconcat(box->folder, "/", NULL);
    g_auto(GStrv) parts = g_strsplit(text, prefix, -1);
    return (reading){model, sandbox_keep(box, g_strjoinv("", parts)), diagnostics_error_count(list),
                     diagnostics_warning_count(list)};
}

reading read_text(sandbox *box, const char *yaml) {
    assert_true(g_file_set_contents(sandbox_path(box, "earshot.yaml"), yaml, -1, NULL));
    return read_folder(box, box->folder);
}

reading read_sound(sandbox *box, const char *yaml) {
    reading result = read_text(box, yaml);
    if (result.error_count > 0) {
        fail_msg("%.2000s\ngave:\n%.2000s", yaml, result.messages);
    }
    return result;
}

void expect_error(sandbox *box, const char *yaml, const char *part) {
    g_auto(reading) result = read_text(box, yaml);
    if (result.error_count != 1 || !strstr(result.messages, part)) {
        fail_msg("%.400s\nshould give only \"%s\", but gave:\n%.2000s", yaml, part,
                 result.messages);
    }
}

const model_event *event_named(const reading *result, const char *name) {
    for (guint i = 0; i < result->model->events->len; i++) {
        const model_event *event = result->model->events->pdata[i];
        if (strcmp(event->name, name) == 0) {
            return event;
        }
    }
    fail_msg("there is no event '%s'", name);
    abort();
}

const model_node *root_of(const reading *result, const char *event) {
    return event_named(result, event)->root;
}

const model_node *child_of(const model_node *node, guint index) {
    assert_true(index < node->children->len);
    return g_array_index(node->children, model_child, index).node;
}

static void describe(GString *text, const model_node *node) {
    if (node->kind == MODEL_FILE) {
        g_string_append(text, node->path);
    } else if (node->kind == MODEL_EVENT) {
        g_string_append_printf(text, "event:%s", node->event->name);
    } else {
        g_string_append(text, node->kind == MODEL_SWITCH ? node->subject->name
                                                         : NODE_TABLE.fields[node->kind].name);
    }
    for (guint i = 0; node->children && i < node->children->len; i++) {
        model_child child = g_array_index(node->children, model_child, i);
        g_string_append_c(text, i == 0 ? '(' : ' ');
        if (node->kind == MODEL_SWITCH) {
            const GPtrArray *values = node->subject->values;
            g_string_append(text, child.value == EAR_NONE ? "other" : values->pdata[child.value]);
            g_string_append_c(text, '=');
        }
        describe(text, child.node);
    }
    g_string_append(text, node->children ? ")" : "");
}

const char *tree_of(sandbox *box, const reading *result, const char *event) {
    GString *text = g_string_new(NULL);
    describe(text, event_named(result, event)->root);
    return sandbox_keep(box, g_string_free(text, FALSE));
}
