/* Finds every node and file once, and settles how each file is encoded and whether it streams. */
#include "cook/cooker.h"

#include <string.h>

typedef struct visit {
    cook_node *node;
    uint32_t next_child;
} visit;

static const model_node *next_played(const model_node *node, uint32_t *next) {
    if (node->kind == MODEL_EVENT) {
        return (*next)++ == 0 ? node->event->root : NULL;
    }
    uint32_t children = node->children ? node->children->len : 0;
    if (*next < children) {
        return g_array_index(node->children, model_child, (*next)++).node;
    }
    uint32_t rules = node->transitions ? node->transitions->len : 0;
    while (*next < children + rules) {
        uint32_t rule = (*next)++ - children;
        const model_node *via = g_array_index(node->transitions, model_transition, rule).via;
        if (via) {
            return via;
        }
    }
    return (*next)++ == children + rules && node->transition ? node->transition->via : NULL;
}

const model_node *next_below(const model_node *node, uint32_t *next) {
    if (!node->needs) {
        return next_played(node, next);
    }
    uint32_t played = *next > 0 ? *next - 1 : 0;
    const model_node *found = *next > 0 ? next_played(node, &played) : node->needs;
    *next = played + 1;
    return found;
}

/* Every encoding is better than this one. */
static model_encoding worst_encoding(void) {
    return (model_encoding){MODEL_YES, -1};
}

static void meet(cooker *cook, GArray *stack, const model_node *model) {
    if (cooker_node(cook, model)) {
        return;
    }
    cook_node *node = g_new(cook_node, 1);
    *node = (cook_node){.model = model, .bus_encoding = worst_encoding()};
    g_hash_table_insert(cook->node_of, (void *)model, node);
    table_add(stack, &(visit){node, 0});
}

/* It keeps its own stack, because no limit on depth has been applied yet. */
static void order_nodes(cooker *cook) {
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(visit));
    for (uint32_t i = 0; i < cook->model->events->len; i++) {
        const model_event *event = cook->model->events->pdata[i];
        meet(cook, stack, event->root);
        while (stack->len > 0) {
            visit *top = &g_array_index(stack, visit, stack->len - 1);
            const model_node *child = next_below(top->node->model, &top->next_child);
            if (child) {
                meet(cook, stack, child);
            } else {
                g_ptr_array_add(cook->nodes, top->node);
                g_array_set_size(stack, stack->len - 1);
            }
        }
    }
}

/* PCM, then as it comes, then Vorbis by quality. */
static void keep_better(model_encoding *kept, model_encoding other) {
    static const int rank[] = {[MODEL_YES] = 0, [MODEL_UNSAID] = 1, [MODEL_NO] = 2};
    if (rank[other.vorbis] > rank[kept->vorbis] ||
        (other.vorbis == kept->vorbis && other.quality > kept->quality)) {
        *kept = other;
    }
}

/* Only the best of a node's routes matters, so one sweep from parents to children is enough. */
static void inherit_encodings(cooker *cook) {
    const model_bus *master = cook->model->buses->pdata[EAR_MASTER_BUS];
    for (uint32_t i = 0; i < cook->model->events->len; i++) {
        const model_event *event = cook->model->events->pdata[i];
        cooker_node(cook, event->root)->bus_encoding = master->encoding;
    }
    for (uint32_t i = cook->nodes->len; i-- > 0;) {
        cook_node *node = cook->nodes->pdata[i];
        if (node->model->bus) {
            node->bus_encoding = node->model->bus->encoding;
        }
        const model_node *child = NULL;
        for (uint32_t k = 0; (child = next_below(node->model, &k));) {
            keep_better(&cooker_node(cook, child)->bus_encoding, node->bus_encoding);
        }
    }
}

static cook_file *file_named_by(cooker *cook, GHashTable *known, const model_node *node) {
    cook_file *file = g_hash_table_lookup(known, node->path);
    if (!file) {
        file = g_new(cook_file, 1);
        *file = (cook_file){
            .path = node->path,
            .place = node->place,
            .encoding = worst_encoding(),
            .head_runs = g_array_new(FALSE, FALSE, sizeof(ear_span)),
        };
        g_hash_table_insert(known, (void *)node->path, file);
        g_ptr_array_add(cook->files, file);
    }
    return file;
}

void cook_file_free(void *file) {
    g_array_unref(((cook_file *)file)->head_runs);
    g_free(file);
}

static void add_use(const cook_node *node) {
    const model_file_options *options = &node->model->file;
    bool own_encoding = options->encoding.vorbis != MODEL_UNSAID;
    keep_better(&node->file->encoding, own_encoding ? options->encoding : node->bus_encoding);
    if (options->stream != MODEL_UNSAID && node->file->stream != MODEL_NO) {
        node->file->stream = options->stream;
    }
}

static int by_path(const void *a, const void *b) {
    return strcmp((*(cook_file *const *)a)->path, (*(cook_file *const *)b)->path);
}

static void gather_files(cooker *cook) {
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < cook->nodes->len; i++) {
        cook_node *node = cook->nodes->pdata[i];
        if (node->model->kind == MODEL_FILE) {
            node->file = file_named_by(cook, known, node->model);
            add_use(node);
        }
    }
    g_ptr_array_sort(cook->files, by_path);
    for (uint32_t i = 0; i < cook->files->len; i++) {
        ((cook_file *)cook->files->pdata[i])->index = i;
    }
}

void survey_project(cooker *cook) {
    order_nodes(cook);
    inherit_encodings(cook);
    gather_files(cook);
}
