#include "cook/cooking.h"

#include "cook/cook.h"

#include <string.h>

static void *allocate_in_sandbox(void *box, size_t bytes) {
    return sandbox_keep(box, g_malloc(bytes + 1));
}

static void leave_to_sandbox(void *box, void *memory) {
    (void)box;
    (void)memory;
}

static bool read_cooked(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const cooked *result = user;
    if (offset_bytes + bytes > result->length) {
        return false;
    }
    memcpy(into, result->bytes + offset_bytes, bytes);
    return true;
}

static void write_and_open(sandbox *box, cooked_project *project, cooked *result) {
    g_autoptr(diagnostics) list = diagnostics_new();
    char *bytes = NULL;
    FILE *stream = open_memstream(&bytes, &result->length);
    assert_true(cook_write_bank(project, stream, list));
    assert_int_equal(fclose(stream), 0);
    result->bytes = sandbox_keep(box, bytes);
    assert_int_equal(result->length, cook_summarise(project).bank_bytes);

    ear_allocator allocator = {box, allocate_in_sandbox, leave_to_sandbox};
    assert_int_equal(ear_bank_open(&result->bank, &(ear_reader){result, read_cooked}, &allocator),
                     EAR_OK);
}

const cooked *cook_yaml(sandbox *box, const char *yaml) {
    assert_true(g_file_set_contents(sandbox_path(box, "earshot.yaml"), yaml, -1, NULL));
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(box->folder, list, NULL, NULL);
    cooked *result = sandbox_keep(box, g_new0(cooked, 1));
    result->messages = sandbox_keep(box, diagnostics_text(list));
    if (!project) {
        fail_msg("%s", result->messages);
    }
    write_and_open(box, project, result);
    result->header = sandbox_keep(box, cook_header_text(project, "audio.h"));
    return result;
}

const char *cook_errors(sandbox *box, const char *yaml) {
    assert_true(g_file_set_contents(sandbox_path(box, "earshot.yaml"), yaml, -1, NULL));
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(cooked_project) project = cook_project(box->folder, list, NULL, NULL);
    assert_null(project);
    return sandbox_keep(box, diagnostics_text(list));
}

void save_clips(sandbox *box, const char *names) {
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++) {
        sound_save(box, *name, sound_noise(box, 1000, g_str_hash(*name)));
    }
}

const ear_bank_event *event_named(const ear_bank *bank, const char *name) {
    uint32_t event = ear_bank_find(bank, EAR_SCOPE_EVENT, ear_id_of(name));
    assert_int_not_equal(event, EAR_NONE);
    return &bank->events[event];
}

const ear_bank_node *root_of(const ear_bank *bank, const char *event) {
    return &bank->nodes[event_named(bank, event)->root];
}

const ear_bank_node *child_of(const ear_bank *bank, const ear_bank_node *node, uint32_t index) {
    assert_true(index < node->children.count);
    return &bank->nodes[bank->links[node->children.first + index].node];
}

const ear_bank_file *file_named(const ear_bank *bank, const char *path) {
    uint32_t file = ear_bank_find_file(bank, path);
    assert_int_not_equal(file, EAR_NONE);
    return &bank->files[file];
}

const ear_bank_timeline *timeline_of(const ear_bank *bank, const ear_bank_node *node) {
    assert_int_not_equal(extra_of(bank, node)->timeline, EAR_NONE);
    return &bank->timelines[extra_of(bank, node)->timeline];
}
