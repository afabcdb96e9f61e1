/* Finds the other events that each event's `do` plays, however indirectly. */
#include "cook/cooker.h"

/* In the whole project. A chain of events that each play the next costs the square of its length.
 */
#define MAX_STEPS 10000000U

typedef struct played_walk {
    cooker *cook;
    const model_event *event;
    const model_event **listed_for; /* for each event, the last in whose `played` it was put */
    GPtrArray *waiting;             /* cook_node * */
    uint64_t steps;
} played_walk;

static void meet(played_walk *walk, const model_node *model) {
    cook_node *node = cooker_node(walk->cook, model);
    walk->steps++;
    if ((node->traits & TRAIT_ACTS) && node->visitor != walk->event) {
        node->visitor = walk->event;
        g_ptr_array_add(walk->waiting, node);
    }
}

static void follow_plays(played_walk *walk, const GArray *commands) {
    for (uint32_t i = 0; i < commands->len; i++) {
        const model_command *command = &g_array_index(commands, model_command, i);
        ear_command_type type = command->data.type;
        walk->steps++;
        if ((type == EAR_COMMAND_PLAY || type == EAR_COMMAND_MUSIC) &&
            walk->listed_for[command->event->index] != walk->event) {
            walk->listed_for[command->event->index] = walk->event;
            table_add(walk->cook->tables.indices, &command->event->index);
            meet(walk, command->event->root);
        }
    }
}

static ear_span add_played(played_walk *walk) {
    GArray *indices = walk->cook->tables.indices;
    uint32_t first = indices->len;
    walk->listed_for[walk->event->index] = walk->event;
    meet(walk, walk->event->root);
    while (walk->waiting->len > 0) {
        const cook_node *node = g_ptr_array_steal_index(walk->waiting, walk->waiting->len - 1);
        if (node->model->kind == MODEL_DO) {
            follow_plays(walk, node->model->commands);
        }
        const model_node *child = NULL;
        for (uint32_t next = 0; (child = next_below(node->model, &next));) {
            meet(walk, child);
        }
    }
    return table_since(indices, first);
}

void cook_played(cooker *cook) {
    const GPtrArray *events = cook->model->events;
    g_autofree const model_event **listed_for = g_new0(const model_event *, events->len);
    g_autoptr(GPtrArray) waiting = g_ptr_array_new();
    played_walk walk = {cook, NULL, listed_for, waiting, 0};
    for (uint32_t i = 0; i < events->len; i++) {
        walk.event = events->pdata[i];
        g_array_index(cook->tables.events, ear_bank_event, i).played = add_played(&walk);
        if (walk.steps > MAX_STEPS) {
            diagnose_error(cook->list, walk.event->place,
                           "event '%s' takes the project past %u nodes and commands, counting an "
                           "event again for each other event whose 'do' leads to it",
                           walk.event->name, MAX_STEPS);
            return;
        }
    }
}
