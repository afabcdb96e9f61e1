/* Follows each `do` through the events that it plays. */
#include "project/bounds.h"
#include "project/nodes.h"

static guint act_count(const known_event *event) {
    return event->acts ? event->acts->len : 0;
}

/* The references that an event has from `event:` stay beside these. */
static void refer_to_played(project_reader *reader, definition *name) {
    const known_event *event = name->item;
    for (guint i = 0; i < act_count(event); i++) {
        model_node *node = event->acts->pdata[i];
        for (guint j = 0; node->commands && j < node->commands->len; j++) {
            const model_command *command = &g_array_index(node->commands, model_command, j);
            if (command->data.type == EAR_COMMAND_PLAY || command->data.type == EAR_COMMAND_MUSIC) {
                const definition *played = names_at(&reader->events, command->event->index);
                names_refer(reader, name, (reference){played, command->place, node, 0, false});
            }
        }
    }
}

/* `counts` has those of the events that it refers to. */
static uint64_t count_commands(const definition *name, const uint64_t *counts) {
    const known_event *event = name->item;
    uint64_t count = 0;
    for (guint i = 0; i < reference_count(name); i++) {
        const reference *link = reference_at(name, i);
        if (link->target) {
            count += link->is_unplayed ? 0 : counts[link->target->index];
        } else {
            make_faulty(link->node);
        }
    }
    for (guint i = 0; i < act_count(event); i++) {
        const GArray *commands = ((const model_node *)event->acts->pdata[i])->commands;
        count += commands ? commands->len : 0;
    }
    return count;
}

void check_command_limits(project_reader *reader) {
    guint event_count = reader->events.definitions->len;
    for (guint i = 0; i < event_count; i++) {
        refer_to_played(reader, names_at(&reader->events, i));
    }
    const GPtrArray *order = names_in_order(reader, &reader->events, "; a `do` cannot play itself");
    g_autofree uint64_t *counts = g_new0(uint64_t, event_count);
    for (guint i = 0; i < order->len; i++) {
        const definition *name = order->pdata[i];
        counts[name->index] = count_commands(name, counts);
        if (counts[name->index] > MAX_EVENT_COMMANDS) {
            diagnose_error(reader->list, name->place,
                           "event '%s' leads to more than 100,000 commands, counting those of the "
                           "events that it plays",
                           name->name);
            make_faulty((model_node *)((const known_event *)name->item)->model->root);
            counts[name->index] = 0;
        }
    }
}
