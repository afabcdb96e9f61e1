/* Converts each object of the hierarchy once, by its type. */
#include "import/wwise/converters.h"

#define MAX_DEPTH 100U

static const struct {
    const char *tag;
    tree_node *(*convert)(conversion *job, const element *object);
} CONVERTERS[] = {
    {"Sound", convert_sound},
    {"RandomSequenceContainer", convert_random_or_sequence},
    {"SwitchContainer", convert_switch},
    {"BlendContainer", convert_blend},
    {"MusicSegment", convert_segment},
    {"MusicPlaylistContainer", convert_playlist},
    {"MusicSwitchContainer", convert_decisions},
    {"DialogueEvent", convert_decisions},
};

static const char *const MIXER_TAGS[] = {"ActorMixer", "PropertyContainer", NULL};

/* Past the end of the table for a type that cannot be played. */
static size_t converter_of(const element *object) {
    size_t index = 0;
    while (index < G_N_ELEMENTS(CONVERTERS) && !is_a(object, CONVERTERS[index].tag)) {
        index++;
    }
    return index;
}

static bool is_playable(const element *object) {
    return converter_of(object) < G_N_ELEMENTS(CONVERTERS);
}

static tree_node *convert_afresh(conversion *job, const element *object) {
    if (!is_playable(object)) {
        LEAVE_OUT(job, object, "an object of the type %s cannot be played", object->tag);
        return NULL;
    }
    tree_node *tree = CONVERTERS[converter_of(object)].convert(job, object);
    tree = wrap_in_tones(job, tree, object);
    span delay_s = span_of(job, object, "InitialDelay", 0);
    return tree_wrap(job, tree,
                     (node_traits){.delay_s = {MAX(delay_s.low, 0), MAX(delay_s.high, 0)}});
}

/* While an object is being converted, it is its own entry among the trees. */
static tree_node *tree_of(conversion *job, const element *object) {
    void *known = NULL;
    if (g_hash_table_lookup_extended(job->trees, object, NULL, &known)) {
        if (known == object) {
            problem_about(job->problems, PROBLEM_CYCLE, object,
                          "it leads back to itself, and that part is left out");
        }
        return known == object ? NULL : known;
    }
    if (job->depth == MAX_DEPTH) {
        problem_about(job->problems, PROBLEM_LIMIT, object,
                      "it is left out, as it lies more than %u objects deep", MAX_DEPTH);
        return NULL;
    }
    g_hash_table_insert(job->trees, (void *)object, (void *)object);
    job->depth++;
    tree_node *tree = convert_afresh(job, object);
    job->depth--;
    g_hash_table_insert(job->trees, (void *)object, tree);
    return tree;
}

tree_node *tree_below(conversion *job, const element *object, const element *container) {
    tree_node *tree = object ? tree_of(job, object) : NULL;
    for (const element *owner = owner_of(object); owner && !is_within(container, owner);
         owner = owner_of(owner)) {
        if (!is_playable(owner) && !is_one_of(owner, MIXER_TAGS)) {
            APPROXIMATE(job, owner, "its type %s is unknown, and is taken for an actor-mixer",
                        owner->tag);
        }
        tree = wrap_in_tones(job, tree, owner);
    }
    if (tree && tree->height > MAX_TREE_HEIGHT) {
        problem_about(job->problems, PROBLEM_LIMIT, object,
                      "it is left out, as it has more than %u levels and curves", MAX_TREE_HEIGHT);
        return NULL;
    }
    return tree;
}

static bool is_in_audio_hierarchy(const element *object) {
    static const char *const sections[] = {"AudioObjects", "Containers", "InteractiveMusic", NULL};
    return is_one_of(object->unit->root->first_child, sections) &&
           is_a(object->parent, "ChildrenList") && !is_a(object, "Folder");
}

/* Only the topmost of each branch, so that an unused library is one line. */
void report_unplayed(conversion *job) {
    g_autoptr(GHashTable) in_use = g_hash_table_new(NULL, NULL);
    GHashTableIter played;
    g_hash_table_iter_init(&played, job->trees);
    for (void *object = NULL; g_hash_table_iter_next(&played, &object, NULL);) {
        for (const element *at = object; at && g_hash_table_add(in_use, (void *)at);) {
            at = owner_of(at);
        }
    }
    const GPtrArray *objects = job->source->objects;
    for (guint i = 0; i < objects->len; i++) {
        const element *object = objects->pdata[i];
        const element *owner = owner_of(object);
        bool is_a_part = is_a(owner, "Sound") || is_a(owner, "MusicSegment") ||
                         is_a(object, "MusicTransition") || is_a(object, "MusicPlaylistItem");
        if (is_in_audio_hierarchy(object) && !is_a_part && !g_hash_table_contains(in_use, object) &&
            (!owner || g_hash_table_contains(in_use, owner)) && is_included(object)) {
            problem_about(job->problems, PROBLEM_UNUSED, object,
                          "no event plays this %s, so it is left out", object->tag);
        }
    }
}
