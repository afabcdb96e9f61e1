/* The bus hierarchy, and where each sound goes in it. */
#include "import/wwise/converters.h"

#include "bank/layout.h"

#define MASTER "master"
#define SEND_SLOTS 4

static const char *const BUS_TAGS[] = {"Bus", "AuxBus", NULL};

static json_t *body_of(conversion *job, const char *name) {
    g_autofree char *key = g_strconcat("bus ", name, NULL);
    return g_hash_table_lookup(job->made, key);
}

static json_t *add_bus(conversion *job, const element *origin, const char *name,
                       const char *parent) {
    json_t *body = json_pack("{ss*}", "parent", g_str_equal(parent, MASTER) ? NULL : parent);
    add_project_entry(job, SECTION_BUSES, origin, name, body);
    g_hash_table_insert(job->made, (void *)keep_text(job, "bus %s", name), body);
    job->bus_count++;
    return body;
}

/* A bus that is past the limit has its parent stand in. */
static const char *nearest_name(const conversion *job, const element *bus) {
    while (bus && !(is_one_of(bus, BUS_TAGS) && name_of(job, bus))) {
        bus = owner_of(bus);
    }
    return bus ? name_of(job, bus) : MASTER;
}

static bool feeds(conversion *job, const char *from, const char *to, GHashTable *seen) {
    if (!from || !g_hash_table_add(seen, (void *)from)) {
        return false;
    }
    json_t *body = body_of(job, from);
    bool is_found = g_str_equal(from, to) || g_str_equal(to, MASTER) ||
                    feeds(job, json_string_value(json_object_get(body, "parent")), to, seen);
    const char *target = NULL;
    json_t *gain = NULL;
    json_object_foreach(json_object_get(body, "send"), target, gain) {
        is_found = is_found || feeds(job, target, to, seen);
    }
    return is_found;
}

/* A new map. `own_name` is that of the bus that sends, or NULL for one that nothing feeds. */
static json_t *describe_sends(conversion *job, const element *object, const char *own_name) {
    json_t *sends = json_object();
    for (int slot = 0; slot < SEND_SLOTS; slot++) {
        g_autofree char *link = g_strdup_printf("UserAuxSend%d", slot);
        g_autofree char *level = g_strdup_printf("UserAuxSendVolume%d", slot);
        const char *target = name_of(job, follow_to(job, reference_of(object, link), BUS_TAGS));
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        if (target && own_name && feeds(job, target, own_name, seen)) {
            problem_about(job->problems, PROBLEM_CYCLE, object,
                          "its send to '%s' would lead back to it, and is left out", target);
        } else if (target) {
            json_object_set_new(sends, target, yaml_gain(number_of(object, level, 0)));
        }
    }
    return sends;
}

static void set_unless_empty(json_t *body, const char *key, json_t *value) {
    if (json_object_size(value) + json_array_size(value) > 0) {
        json_object_set(body, key, value);
    }
    json_decref(value);
}

static void describe_tones(conversion *job, const element *bus, double volume_db, json_t *body) {
    const GArray *tones = tones_of(job, bus);
    node_traits all = g_array_index(tones, node_traits, 0);
    bool has_pitch = all.amounts[TONE_PITCH].low != 0;
    for (tone_kind tone = 0; tone < TONE_COUNT; tone++) {
        double middle = (all.amounts[tone].low + all.amounts[tone].high) / 2;
        middle += tone == TONE_VOLUME ? volume_db : 0;
        all.amounts[tone] =
            tone == TONE_PITCH || tone == TONE_PAN ? (span){0} : (span){middle, middle};
    }
    for (guint i = 1; i < tones->len; i++) {
        const node_traits *next = &g_array_index(tones, node_traits, i);
        const tone_curve *curve = next->curves->pdata[0];
        if (curve->tone == TONE_PITCH) {
            has_pitch = true;
        } else if (g_str_equal(curve->parameter, DISTANCE_PARAMETER) ||
                   !traits_merge(job, &all, next)) {
            LEAVE_OUT(job, bus, "a curve on '%s' is left out", curve->parameter);
        }
    }
    if (has_pitch) {
        LEAVE_OUT(job, bus, "its pitch is left out, as a bus has none");
    }
    job->node_count += traits_describe(&all, body);
}

/* Wwise lists the buses that one turns down, and Earshot those that one makes way for. */
static void add_ducks(conversion *job, const element *bus) {
    FOR_EACH_CHILD(item, child_of(bus, "DuckingList", NULL)) {
        const element *ducked = follow_to(job, child_of(item, "BusRef", NULL), BUS_TAGS);
        const element *settings = child_of(item, "DuckingParam", NULL);
        if (ducked == bus || !name_of(job, ducked)) {
            continue;
        }
        json_t *body = body_of(job, name_of(job, ducked));
        if (!json_object_get(body, "duck")) {
            json_object_set_new(body, "duck", json_array());
        }
        json_array_append_new(json_object_get(body, "duck"),
                              json_pack("{ss so so so}", "by", name_of(job, bus), "volume",
                                        yaml_gain(MIN(number_in(settings, "Volume", -6), 0)),
                                        "attack", yaml_time(number_in(settings, "FadeOutTime", 1)),
                                        "release",
                                        yaml_time(number_in(settings, "FadeInTime", 1))));
    }
}

static void describe_bus(conversion *job, const element *bus) {
    const char *name = name_of(job, bus);
    json_t *body = body_of(job, name);
    double volume_db = 0;
    json_t *effects = describe_effects(job, bus, &volume_db);
    describe_tones(job, bus, volume_db, body);
    set_unless_empty(body, "effects", effects);
    set_unless_empty(body, "send", describe_sends(job, bus, name));
    if (flag_of(bus, "UseMaxSoundPerInstance", false)) {
        json_object_set_new(body, "limit", describe_limit(bus));
    }
    add_ducks(job, bus);
}

/* Among several at the top, the others are for motion and for second outputs. */
static const element *find_master(const GPtrArray *buses) {
    const element *master = NULL;
    for (guint i = 0; i < buses->len; i++) {
        const element *bus = buses->pdata[i];
        bool is_usual =
            g_str_equal(bus->name, "Master Audio Bus") || g_str_equal(bus->name, "Main Audio Bus");
        master = !owner_of(bus) && (!master || is_usual) ? bus : master;
    }
    return master;
}

void convert_buses(conversion *job) {
    g_autoptr(GPtrArray) buses = authoring_objects(job->source, BUS_TAGS);
    const element *master = find_master(buses);
    g_hash_table_add(job->taken[SECTION_BUSES], MASTER);
    if (master) {
        g_hash_table_insert(job->names, (void *)master, MASTER);
        g_ptr_array_remove(buses, (void *)master);
    }
    while (buses->len >= EAR_MAX_BUSES) {
        problem_about(job->problems, PROBLEM_LIMIT, g_ptr_array_steal_index(buses, buses->len - 1),
                      "its parent stands in for it, as a project has at most %u buses",
                      EAR_MAX_BUSES);
    }
    if (master) {
        g_ptr_array_insert(buses, 0, (void *)master);
    }
    name_objects(job, job->taken[SECTION_BUSES], buses);
    job->bus_count = master ? 0 : 1;
    for (guint i = 0; i < buses->len; i++) {
        const element *bus = buses->pdata[i];
        add_bus(job, bus, name_of(job, bus), nearest_name(job, owner_of(bus)));
        if (bus != master && !owner_of(bus)) {
            APPROXIMATE(job, bus, "it feeds master, as there is only one output");
        }
    }
    for (guint i = 0; i < buses->len; i++) {
        describe_bus(job, buses->pdata[i]);
    }
}

/* Only a bus can send, so sounds that do get one of their own below their output bus. */
static const char *bus_with_sends(conversion *job, const char *parent, const element *sender) {
    g_autoptr(json_t) sends = describe_sends(job, sender, NULL);
    if (json_object_size(sends) == 0) {
        return parent;
    }
    g_autoptr(GString) key = g_string_new("sends ");
    yaml_append_entry(key, 0, parent, sends);
    const char *name = g_hash_table_lookup(job->made, key->str);
    if (!name && job->bus_count >= EAR_MAX_BUSES) {
        problem_about(job->problems, PROBLEM_LIMIT, sender,
                      "its sends are left out, as a project has at most %u buses", EAR_MAX_BUSES);
        return parent;
    }
    if (!name) {
        name = claim_name(job, job->taken[SECTION_BUSES],
                          keep_text(job, "%s.%s", parent, sender->name));
        json_object_set(add_bus(job, sender, name, parent), "send", sends);
        g_hash_table_insert(job->made, (void *)arena_text(job->storage, key->str), (void *)name);
    }
    return name;
}

const char *bus_name_of(conversion *job, const element *object) {
    const element *link = reference_of(overrider_of(object, "OverrideOutput"), "OutputBus");
    return bus_with_sends(job, nearest_name(job, follow_to(job, link, BUS_TAGS)),
                          overrider_of(object, "OverrideUserAuxSends"));
}

json_t *describe_limit(const element *object) {
    enum {
        DISCARD_NEWEST = 1
    };
    int count = CLAMP(choice_of(object, "MaxSoundPerInstance", 50), 1, (int)EAR_MAX_INSTANCES);
    bool is_global = is_one_of(object, BUS_TAGS) || flag_of(object, "IsGlobalLimit", false);
    bool steals = choice_of(object, "MaxReachedBehavior", 0) != DISCARD_NEWEST;
    return is_global && steals
               ? yaml_number(count)
               : json_pack("{so ss* ss*}", "count", yaml_number(count), "per",
                           is_global ? NULL : "object", "steal", steals ? NULL : "none");
}
