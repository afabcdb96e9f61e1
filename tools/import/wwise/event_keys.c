#include "import/wwise/event_keys.h"

#include "bank/layout.h"

#define USUAL_PRIORITY 50

tree_node *place_event(conversion *job, const element *event, tree_node *tree, json_t *keys) {
    const sound_space *space = tree ? tree->space : NULL;
    if (!space || !space->is_panned) {
        return tree_wrap_in_space(job, tree, true);
    }
    if (space->has_unpanned_part) {
        APPROXIMATE(job, event, "all of it is panned, since a part of it is 3D");
    }
    json_t *points =
        space->rolloff ? curve_value(space->rolloff, 0) : json_pack("{ss}", "0m", "0dB");
    job->node_count += json_object_size(points);
    json_object_set_new(keys, "distance", points);
    if (space->cone) {
        json_object_set(keys, "cone", space->cone);
    }
    return tree_wrap_in_space(job, tree, false);
}

static bool has_limit(const element *object) {
    return flag_of(object, "UseMaxSoundPerInstance", false);
}

static int count_of(const element *object) {
    return choice_of(object, "MaxSoundPerInstance", 50);
}

/* The one with the tightest limit among the object and its owners, or NULL. */
static const element *limiter_of(const element *object) {
    const element *tightest = NULL;
    for (; object; object = owner_of(object)) {
        if (has_limit(object) && (!tightest || count_of(object) < count_of(tightest))) {
            tightest = object;
        }
        if (flag_of(object, "IgnoreParentMaxSoundInstance", false)) {
            break;
        }
    }
    return tightest;
}

static const char *limit_key(conversion *job, const element *limiter) {
    return keep_text(job, "limit %s", limiter->id);
}

/* A limit cuts off the whole play, so one holds only if all that the event plays has one. */
static void take_limit(const action_index *index, const GPtrArray *targets, json_t *keys) {
    conversion *job = index->job;
    const element *loosest = NULL;
    for (guint i = 0; i < targets->len; i++) {
        const element *limiter = limiter_of(targets->pdata[i]);
        if (!limiter) {
            return;
        }
        loosest = !loosest || count_of(limiter) > count_of(loosest) ? limiter : loosest;
    }
    if (loosest) {
        json_object_set_new(keys, "limit", describe_limit(loosest));
        g_hash_table_add(job->made, (void *)limit_key(job, loosest));
        const GPtrArray *sharers = g_hash_table_lookup(index->players, loosest);
        if (sharers && sharers->len > 1) {
            APPROXIMATE(job, loosest,
                        "its limit holds for each of its %u events apart; to share "
                        "one, put it on a bus",
                        sharers->len);
        }
    }
}

void limit_event(const action_index *index, const element *event, const GPtrArray *targets,
                 json_t *keys) {
    int own_count = MIN(choice_of(event, "InstanceLimit", 0), (int)EAR_MAX_INSTANCES);
    if (own_count > 0) {
        json_object_set_new(keys, "limit",
                            json_pack("{so ss* ss}", "count", yaml_number(own_count), "per",
                                      choice_of(event, "LimitScope", 0) != 0 ? "object" : NULL,
                                      "steal", "none"));
    } else {
        take_limit(index, targets, keys);
    }
    if (number_of(event, "CooldownTime", 0) > 0) {
        json_object_set_new(keys, "cooldown", yaml_time(number_of(event, "CooldownTime", 0)));
    }
    int priority = -1;
    for (guint i = 0; i < targets->len; i++) {
        const element *owner = overrider_of(targets->pdata[i], "OverridePriority");
        priority = MAX(priority, choice_of(owner, "Priority", USUAL_PRIORITY));
    }
    if (priority >= 0 && priority != USUAL_PRIORITY) {
        json_object_set_new(keys, "priority", yaml_number(MIN(priority, 100)));
    }
}

void report_lost_limits(conversion *job) {
    const GPtrArray *objects = job->source->objects;
    for (guint i = 0; i < objects->len; i++) {
        const element *object = objects->pdata[i];
        if (g_hash_table_contains(job->trees, object) && has_limit(object) &&
            !g_hash_table_contains(job->made, limit_key(job, object))) {
            LEAVE_OUT(job, object,
                      "its limit is left out, as an event has one for all that it plays");
        }
    }
}
