/* What the game sets and loads: languages, switches, states, parameters and banks. */
#include "import/wwise/converters.h"

#include <math.h>

#define NO_STATE "None"

enum {
    BOUND_TO_DISTANCE = 1
};

enum {
    RAMP_SLEW_RATE = 1,
    RAMP_FILTER = 2
};

static const char *const GROUP_TAGS[] = {"SwitchGroup", "StateGroup", NULL};
static const char *const VALUE_TAGS[] = {"Switch", "State", NULL};

static void add_language(conversion *job, GHashTable *taken, const char *language) {
    static const char *const others[] = {"", "SFX", "External", "Mixed", NULL};
    if (g_strv_contains(others, language)) {
        return;
    }
    const char *key = keep_text(job, "language %s", language);
    if (g_hash_table_add(job->made, (void *)key)) {
        g_ptr_array_add(job->languages, (void *)language);
        json_array_append_new(job->language_names, json_string(claim_name(job, taken, language)));
    }
}

static GHashTable *new_value_names(conversion *job) {
    GHashTable *taken = arena_table(job->storage);
    g_hash_table_add(taken, OTHER_LABEL);
    return taken;
}

static void convert_languages(conversion *job) {
    const element *listed = child_of(job->source->settings, "LanguageList", NULL);
    const char *first = value_of(property_of(job->source->settings, "DefaultLanguage"));
    GHashTable *taken = new_value_names(job);
    if (first || child_of(listed, "Language", "English(US)")) {
        add_language(job, taken, first ? first : "English(US)");
    }
    FOR_EACH_CHILD(language, listed) {
        add_language(job, taken, language->name);
    }
    g_autoptr(GPtrArray) sources =
        authoring_objects(job->source, (const char *[]){"AudioFileSource", NULL});
    for (guint i = 0; i < sources->len; i++) {
        add_language(job, taken, text_in(sources->pdata[i], "Language"));
    }
}

static void convert_group(conversion *job, const element *group) {
    g_autoptr(GPtrArray) values = members_of(group);
    name_objects(job, new_value_names(job), values);
    json_t *names = json_array();
    bool has_no_state = false;
    for (guint i = 0; i < values->len; i++) {
        const char *name = name_of(job, values->pdata[i]);
        json_array_append_new(names, json_string(name));
        has_no_state |= is_a(group, "StateGroup") && g_str_equal(name, NO_STATE);
    }
    job->node_count += values->len;
    g_hash_table_insert(job->made, (void *)keep_text(job, "values %s", group->id), names);
    add_project_entry(job, SECTION_SWITCHES, group, name_of(job, group),
                      has_no_state ? json_pack("{so ss}", "values", names, "default", NO_STATE)
                                   : names);
    if (flag_of(group, "UseGameParameter", false)) {
        LEAVE_OUT(job, group, "it does not follow its game parameter; the game must set it");
    }
}

static double glide_of(conversion *job, const element *parameter, double range) {
    int ramping = choice_of(parameter, "RTPCRamping", 0);
    if (ramping != RAMP_SLEW_RATE && ramping != RAMP_FILTER) {
        return 0;
    }
    APPROXIMATE(job, parameter, "its interpolation becomes one glide, for any change");
    double rate =
        (number_of(parameter, "SlewRateUp", 50) + number_of(parameter, "SlewRateDown", 50)) / 2;
    double time_s =
        (number_of(parameter, "FilterTimeUp", 0) + number_of(parameter, "FilterTimeDown", 0)) / 2;
    return ramping == RAMP_SLEW_RATE && rate > 0 ? range / rate : time_s;
}

static void convert_parameter(conversion *job, const element *parameter) {
    double low = number_of(parameter, "Min", 0);
    double high = number_of(parameter, "Max", 100);
    if (high - low <= 1e-4 * MAX(fabs(low), 1e-3)) {
        APPROXIMATE(job, parameter, "its range is empty, and is widened");
        high = low + MAX(fabs(low), 1);
    }
    double initial = number_of(parameter, "InitialValue", 50);
    json_t *body = json_pack("{s[oo] so}", "range", yaml_number(low), yaml_number(high), "default",
                             yaml_number(CLAMP(initial, low, high)));
    double glide_s = glide_of(job, parameter, high - low);
    if (glide_s > 0) {
        json_object_set_new(body, "glide", yaml_time(glide_s));
    }
    add_project_entry(job, SECTION_PARAMETERS, parameter, name_of(job, parameter), body);
    if (choice_of(parameter, "BindToBuiltInParam", 0) != 0) {
        LEAVE_OUT(job, parameter,
                  "it does not follow its built-in parameter; the game must set it");
    }
}

static void convert_parameters(conversion *job) {
    g_autoptr(GPtrArray) all =
        authoring_objects(job->source, (const char *[]){"GameParameter", NULL});
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        if (choice_of(all->pdata[i], "BindToBuiltInParam", 0) == BOUND_TO_DISTANCE) {
            g_hash_table_insert(job->names, all->pdata[i], DISTANCE_PARAMETER);
        } else {
            g_ptr_array_add(own, all->pdata[i]);
        }
    }
    name_objects(job, job->taken[SECTION_PARAMETERS], own);
    for (guint i = 0; i < own->len; i++) {
        convert_parameter(job, own->pdata[i]);
    }
}

void convert_game_syncs(conversion *job) {
    convert_languages(job);
    g_hash_table_add(job->taken[SECTION_SWITCHES], "language");
    g_hash_table_add(job->taken[SECTION_SWITCHES], DISTANCE_PARAMETER);
    g_autoptr(GPtrArray) all = authoring_objects(job->source, GROUP_TAGS);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GPtrArray) values = members_of(all->pdata[i]);
        if (values->len > 0) {
            g_ptr_array_add(groups, all->pdata[i]);
        } else {
            LEAVE_OUT(job, all->pdata[i], "it has no values, and is left out");
        }
    }
    name_objects(job, job->taken[SECTION_SWITCHES], groups);
    for (guint i = 0; i < groups->len; i++) {
        convert_group(job, groups->pdata[i]);
    }
    convert_parameters(job);
}

const element *follow_to_group(conversion *job, const element *reference) {
    const element *group = follow_to(job, reference, GROUP_TAGS);
    return name_of(job, group) ? group : NULL;
}

const char *follow_to_value(conversion *job, const element *reference, const element *group) {
    const element *value = follow_to(job, reference, VALUE_TAGS);
    if (value && owner_of(value) != group) {
        problem_about(job->problems, PROBLEM_MALFORMED, reference, "'%s' is no value of '%s'",
                      value->name, group->name);
        return NULL;
    }
    return name_of(job, value);
}

const char *state_parameter(conversion *job, const element *state) {
    const char *key = keep_text(job, "state %s", state->id);
    const char *name = g_hash_table_lookup(job->made, key);
    if (!name) {
        const element *group = owner_of(state);
        const char *group_name = name_of(job, group);
        name = claim_name(job, job->taken[SECTION_PARAMETERS],
                          keep_text(job, "%s.%s", group_name, name_of(job, state)));
        g_hash_table_insert(job->made, (void *)key, (void *)name);
        add_project_entry(
            job, SECTION_PARAMETERS, state, name,
            json_pack("{ss so}", "when", keep_text(job, "%s=%s", group_name, name_of(job, state)),
                      "glide", yaml_time(number_of(group, "DefaultTransitionTime", 1))));
        if (first_child_of(child_of(group, "TransitionList", NULL))) {
            APPROXIMATE(job, group, "all of its states take its default transition time");
        }
    }
    return name;
}

tree_node *switch_on(conversion *job, const element *group, const element *object) {
    tree_node *node = tree_new(job, TREE_SWITCH, object);
    node->content = keep_value(job, json_string(name_of(job, group)));
    node->has_switch = true;
    const char *value = follow_to_value(job, reference_of(object, "DefaultSwitchOrState"), group);
    node->details = keep_value(job, json_pack("{ss*}", "default", value));
    return node;
}

tree_node *close_switch(conversion *job, tree_node *node, const element *group) {
    size_t case_count = 0;
    for (guint i = 0; i < node->links->len; i++) {
        case_count += g_array_index(node->links, tree_link, i).label != NULL;
    }
    const json_t *values = g_hash_table_lookup(job->made, keep_text(job, "values %s", group->id));
    node->has_every_case =
        case_count == json_array_size(values) && json_object_get(node->details, "default");
    return case_count > 0 ? tree_close(job, node) : NULL;
}

static void collect_events(conversion *job, const element *item, json_t *names) {
    if (is_a(item, "Event") || is_a(item, "DialogueEvent")) {
        if (name_of(job, item)) {
            json_object_set_new(names, name_of(job, item), json_null());
        }
        return;
    }
    if (is_a(item, "Folder") || is_a(item, "WorkUnit")) {
        g_autoptr(GPtrArray) members = members_of(item);
        job->steps += members->len;
        for (guint i = 0; i < members->len; i++) {
            collect_events(job, members->pdata[i], names);
        }
    }
}

static json_t *events_listed(conversion *job, const element *bank, const char *list) {
    json_t *names = json_object();
    FOR_EACH_CHILD(reference, child_of(bank, list, NULL)) {
        if (spend_steps(job, 1, bank)) {
            collect_events(job, g_hash_table_lookup(job->source->by_id, reference->id), names);
        }
    }
    return names;
}

void convert_banks(conversion *job) {
    g_autoptr(GPtrArray) banks =
        authoring_objects(job->source, (const char *[]){"SoundBank", NULL});
    /* `load` would take a group for the event of its name. */
    GHashTable *taken = job->taken[SECTION_EVENTS];
    for (guint i = 0; i < banks->len; i++) {
        const element *bank = banks->pdata[i];
        g_autoptr(json_t) included = events_listed(job, bank, "ObjectInclusionList");
        g_autoptr(json_t) excluded = events_listed(job, bank, "ObjectExclusionList");
        g_autoptr(json_t) members = json_array();
        const char *name = NULL;
        json_t *unused = NULL;
        json_object_foreach(included, name, unused) {
            if (!json_object_get(excluded, name)) {
                json_array_append_new(members, json_string(name));
            }
        }
        if (json_array_size(members) > 0) {
            add_project_entry(job, SECTION_GROUPS, bank, claim_name(job, taken, bank->name),
                              json_incref(members));
        }
    }
}
