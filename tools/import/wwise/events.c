/* Events, dialogue events and stingers, each as an event of the project. */
#include "import/wwise/event_keys.h"

#include <math.h>

#define MAX_POST_DEPTH 16U
#define MAX_EVENT_COMMANDS 50000U /* with those of the events that it posts */

static const char *const CHILD_KEYS[] = {"random", "shuffle", "cycle", "sequence",
                                         "layers", "scatter", "cases", NULL};

typedef struct planned_event {
    const element *origin;
    tree_node *tree;
    tree_node *mention; /* stands for it in other trees */
    tree_node *posted;  /* layers, of the mentions of the events that it posts */
    json_t *keys;
    json_t *body;
    bool is_open;        /* it is being planned */
    uint32_t post_depth; /* how long a chain of other events it posts */
    size_t command_count;
} planned_event;

typedef struct event_planner {
    action_index index;
    GHashTable *plans;   /* planned_event, for its origin */
    GPtrArray *finished; /* planned_event, each after those that it posts */
    uint32_t depth;
} event_planner;

static action_call call_of(const action_index *index, const element *event, const element *action) {
    action_call call = {.index = index,
                        .event = event,
                        .action = action,
                        .target = follow(index->job, reference_of(action, "Target")),
                        .type = choice_of(action, "ActionType", ACTION_PLAY)};
    if (call.type == ACTION_PLAY && is_a(call.target, "Event")) {
        call.type = ACTION_POST_EVENT;
    }
    return call;
}

static void index_event(action_index *index, const element *event) {
    add_to_list(index->job, index->players, event, event);
    g_autoptr(GPtrArray) actions = members_of(event);
    for (guint i = 0; i < actions->len; i++) {
        action_call call = call_of(index, event, actions->pdata[i]);
        index_mix_action(&call);
        if (call.type != ACTION_PLAY || !call.target) {
            continue;
        }
        add_to_list(index->job, index->targeters, call.target, event);
        for (const element *at = call.target; at; at = at->parent) {
            if (is_object(at)) {
                add_to_list(index->job, index->players, at, event);
            }
        }
    }
}

static const element *stinger_link(const element *stinger, const char *name) {
    g_autofree char *old_tag = g_strconcat(name, "Ref", NULL);
    const element *link = reference_of(stinger, name);
    return link ? link : part_of(stinger, old_tag);
}

/* Those with both a trigger and a segment. One is named after its trigger, unless that has several.
 */
static void index_stingers(action_index *index, GPtrArray *events) {
    conversion *job = index->job;
    g_autoptr(GPtrArray) all =
        authoring_objects(job->source, (const char *[]){"MusicStinger", NULL});
    g_autoptr(GPtrArray) triggers = g_ptr_array_new();
    guint first = events->len;
    for (guint i = 0; i < all->len; i++) {
        const element *trigger = follow(job, stinger_link(all->pdata[i], "Trigger"));
        if (trigger && follow(job, stinger_link(all->pdata[i], "Segment"))) {
            add_to_list(job, index->stingers, trigger, all->pdata[i]);
            g_ptr_array_add(events, all->pdata[i]);
            g_ptr_array_add(triggers, (void *)trigger);
        }
    }
    for (guint i = 0; i < triggers->len; i++) {
        const element *trigger = triggers->pdata[i];
        const element *music = owner_of(events->pdata[first + i]);
        bool is_alone = ((GPtrArray *)g_hash_table_lookup(index->stingers, trigger))->len == 1;
        const char *wanted = is_alone || !music
                                 ? trigger->name
                                 : keep_text(job, "%s.%s", trigger->name, music->name);
        g_hash_table_insert(job->names, events->pdata[first + i],
                            (void *)claim_name(job, job->taken[SECTION_EVENTS], wanted));
    }
}

static planned_event *plan_of(event_planner *planner, const element *origin);

/* A posted event is a play of its own, but Wwise counts its media among the poster's. */
static void post(event_planner *planner, const action_call *call, planned_event *plan) {
    conversion *job = planner->index.job;
    if (!is_a(call->target, "Event") || !name_of(job, call->target)) {
        return;
    }
    const planned_event *posted =
        planner->depth < MAX_POST_DEPTH ? plan_of(planner, call->target) : NULL;
    if (posted && posted->is_open) {
        problem_about(job->problems, PROBLEM_CYCLE, call->action,
                      "it does not post '%s', which leads back to it", call->target->name);
    } else if (!posted || posted->post_depth >= MAX_POST_DEPTH ||
               plan->command_count + posted->command_count > MAX_EVENT_COMMANDS) {
        problem_about(job->problems, PROBLEM_LIMIT, call->action,
                      "it does not post '%s', which leads to too many more", call->target->name);
    } else {
        plan->post_depth = MAX(plan->post_depth, posted->post_depth + 1);
        plan->command_count += posted->command_count;
        if (posted->tree && posted->tree->kind != TREE_DO) {
            tree_add(plan->posted, posted->mention);
        }
        add_command(call, false, false, "play %s", command_word(job, name_of(job, call->target)));
    }
}

static span not_negative(span time_s) {
    return (span){fmax(time_s.low, 0), fmax(time_s.high, 0)};
}

/* With the action's delay and probability. */
static tree_node *as_scheduled(conversion *job, tree_node *tree, const element *action) {
    tree = tree_wrap(job, tree,
                     (node_traits){.delay_s = not_negative(span_of(job, action, "Delay", 0))});
    double chance = number_of(action, "Probability", 100);
    if (!tree || chance >= 100) {
        return tree;
    }
    tree_node *draw = tree_new(job, TREE_RANDOM, action);
    chance = fmax(chance, 0.001);
    tree_link_to(draw, (tree_link){.node = tree, .weight = chance});
    tree_link_to(draw,
                 (tree_link){.node = tree_silence(job, action, (span){0}), .weight = 100 - chance});
    return tree_close(job, draw);
}

static tree_node *new_deeds(conversion *job, const element *event) {
    tree_node *deeds = tree_new(job, TREE_DO, event);
    deeds->content = keep_value(job, json_array());
    deeds->details = keep_value(job, json_object());
    return deeds;
}

/* The last thing that an event does: its delay, and the place of the last play with that delay. */
typedef struct last_action {
    double delay_s;
    guint play_index;
} last_action;

static last_action last_action_of(const GPtrArray *actions) {
    last_action last = {0};
    for (guint i = 0; i < actions->len; i++) {
        double delay_s = number_of(actions->pdata[i], "Delay", 0);
        last = delay_s > last.delay_s ? (last_action){delay_s, 0} : last;
        if (delay_s == last.delay_s &&
            choice_of(actions->pdata[i], "ActionType", ACTION_PLAY) == ACTION_PLAY) {
            last.play_index = i;
        }
    }
    return last;
}

/* `deeds` has the commands that are given at once. Those that wait are parts of their own. */
static tree_node *plan_deed(event_planner *planner, planned_event *plan, action_call call,
                            tree_node *deeds) {
    conversion *job = planner->index.job;
    tree_node *own = new_deeds(job, call.event);
    call.deeds = own;
    if (call.type == ACTION_POST_EVENT) {
        post(planner, &call, plan);
    } else {
        convert_action(&call);
    }
    size_t count = json_array_size(own->content);
    if (plan->command_count + count > MAX_EVENT_COMMANDS) {
        problem_about(job->problems, PROBLEM_LIMIT, call.action,
                      "an action is left out, as it takes the event past %u commands",
                      MAX_EVENT_COMMANDS);
        return NULL;
    }
    plan->command_count += count;
    tree_node *part = count > 0 ? as_scheduled(job, own, call.action) : NULL;
    if (part == own) {
        json_array_extend(deeds->content, own->content);
        json_object_update(deeds->details, own->details);
    }
    return part == own ? NULL : part;
}

static void plan_actions(event_planner *planner, planned_event *plan) {
    conversion *job = planner->index.job;
    g_autoptr(GPtrArray) actions = members_of(plan->origin);
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    tree_node *parts = tree_new(job, TREE_LAYERS, plan->origin);
    tree_node *deeds = new_deeds(job, plan->origin);
    last_action last = last_action_of(actions);
    for (guint i = 0; i < actions->len; i++) {
        action_call call = call_of(&planner->index, plan->origin, actions->pdata[i]);
        if (call.type != ACTION_PLAY) {
            call.comes_before_play =
                number_of(call.action, "Delay", 0) < last.delay_s || i < last.play_index;
            tree_add(parts, plan_deed(planner, plan, call, deeds));
        } else if (call.target) {
            node_traits fade = {.fade_in_s =
                                    not_negative(span_of(job, call.action, "FadeTime", 0))};
            tree_node *tree = tree_wrap(job, tree_below(job, call.target, NULL), fade);
            tree_add(parts, as_scheduled(job, tree, call.action));
            g_ptr_array_add(targets, (void *)call.target);
        }
    }
    if (json_array_size(deeds->content) > 0) {
        g_array_prepend_vals(parts->links, &(tree_link){.node = deeds}, 1);
    }
    plan->tree = tree_wrap(job, tree_close(job, parts),
                           (node_traits){.needs = tree_close(job, plan->posted)});
    limit_event(&planner->index, plan->origin, targets, plan->keys);
}

static void plan_stinger(conversion *job, planned_event *plan) {
    const element *stinger = plan->origin;
    plan->tree = tree_below(job, follow(job, stinger_link(stinger, "Segment")), NULL);
    const char *sync = sync_word(job, stinger, choice_of(stinger, "PlaySegmentAt", 0));
    if (g_str_equal(sync, "end")) {
        APPROXIMATE(job, stinger, "its stinger waits for the next bar, in place of the exit cue");
        sync = "bar";
    }
    json_object_set_new(plan->keys, "sync", json_string(sync));
    if (number_of(stinger, "DontPlayAgainTime", 0) > 0) {
        json_object_set_new(plan->keys, "cooldown",
                            yaml_time(number_of(stinger, "DontPlayAgainTime", 0)));
    }
}

static planned_event *plan_of(event_planner *planner, const element *origin) {
    conversion *job = planner->index.job;
    planned_event *plan = g_hash_table_lookup(planner->plans, origin);
    if (plan) {
        return plan;
    }
    plan = ARENA_NEW(job->storage, planned_event);
    *plan = (planned_event){.origin = origin,
                            .mention = tree_new(job, TREE_EVENT, origin),
                            .posted = tree_new(job, TREE_LAYERS, origin),
                            .keys = keep_value(job, json_object()),
                            .is_open = true};
    g_hash_table_insert(planner->plans, (void *)origin, plan);
    planner->depth++;
    if (is_a(origin, "Event")) {
        plan_actions(planner, plan);
    } else if (is_a(origin, "MusicStinger")) {
        plan_stinger(job, plan);
    } else {
        plan->tree = tree_below(job, origin, NULL);
    }
    planner->depth--;
    plan->is_open = false;
    plan->tree = place_event(job, origin, plan->tree, plan->keys);
    if (plan->tree && plan->tree->has_switch) {
        json_object_set_new(plan->keys, "loading", json_string("on_reference"));
        plan->mention->has_switch = true;
    }
    tree_count_uses(plan->tree);
    g_ptr_array_add(planner->finished, plan);
    return plan;
}

static void describe_event(conversion *job, planned_event *plan) {
    g_autoptr(json_t) tree = tree_describe(job, plan->tree, plan->mention);
    json_t *body = json_object();
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(tree, key, value) {
        if (g_strv_contains(CHILD_KEYS, key)) {
            json_object_update(body, plan->keys); /* above the children */
        }
        json_object_set(body, key, value);
    }
    json_object_update(body, plan->keys);
    plan->body = tree_shorthand(body);
}

static void write_event(conversion *job, const planned_event *plan) {
    project_entry *entry = add_project_entry(job, SECTION_EVENTS, plan->origin,
                                             name_of(job, plan->origin), plan->body);
    entry->remark = *text_in(plan->origin, "Comment") ? text_in(plan->origin, "Comment") : NULL;
}

void convert_events(conversion *job) {
    g_autoptr(GPtrArray) events =
        authoring_objects(job->source, (const char *[]){"Event", "DialogueEvent", NULL});
    name_objects(job, job->taken[SECTION_EVENTS], events);
    arena *storage = job->storage;
    event_planner planner = {.index = {job, arena_pointer_table(storage),
                                       arena_pointer_table(storage), arena_pointer_table(storage),
                                       arena_table(storage)},
                             .plans = arena_pointer_table(storage),
                             .finished = arena_list(storage)};
    for (guint i = 0; i < events->len; i++) {
        index_event(&planner.index, events->pdata[i]);
    }
    index_stingers(&planner.index, events);
    for (guint i = 0; i < events->len; i++) {
        plan_of(&planner, events->pdata[i]);
    }
    for (guint i = 0; i < events->len && !job->is_rehearsal; i++) {
        describe_event(job, planner.finished->pdata[i]);
    }
    for (guint i = 0; i < events->len && !job->is_rehearsal; i++) {
        write_event(job, plan_of(&planner, events->pdata[i]));
    }
    report_lost_limits(job);
}
