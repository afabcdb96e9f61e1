/* The parts of a conversion, each of which reads one kind of Wwise's objects. What returns a tree
 * gives NULL for one that plays nothing. See conversion.h for threads, ownership and failures. */
#ifndef EAR_TOOLS_WWISE_CONVERTERS_H
#define EAR_TOOLS_WWISE_CONVERTERS_H

#include "import/wwise/tree.h"

/* game_syncs.c */

/* Languages, switches, states and parameters. It comes first. */
void convert_game_syncs(conversion *job);

/* The switch or state group that a reference names, if it is in the project. */
const element *follow_to_group(conversion *job, const element *reference);

/* The name of the value of `group` that a reference names, or NULL. */
const char *follow_to_value(conversion *job, const element *reference, const element *group);

/* A parameter that is 1 while a state is set, and 0 otherwise. */
const char *state_parameter(conversion *job, const element *state);

/* A switch on the group, with the object's default and no cases yet. */
tree_node *switch_on(conversion *job, const element *group, const element *object);
tree_node *close_switch(conversion *job, tree_node *node, const element *group);

/* Each SoundBank as a group of its events. It comes last. */
void convert_banks(conversion *job);

/* curves.c */

/* Straight lines through a Curve element, in its own units. NULL if it has no point. */
tone_curve *read_curve(conversion *job, const element *curve, const char *parameter,
                       tone_kind tone);

tone_curve *new_curve(conversion *job, const char *parameter, tone_kind tone);

/* Adds `to` as the end of a segment with one of Wwise's shapes. A volume moves in amplitude. */
void extend_curve(tone_curve *curve, curve_point to, const char *shape);

/* The object's attenuation and panning, which it may inherit. */
const sound_space *space_of(conversion *job, const element *object);

/* tones.c */

/* A property with its randomizer. */
span span_of(const conversion *job, const element *object, const char *name, double unsaid);

/* A list of node_traits: the object's own levels, and each curve that it follows. */
GArray *tones_of(conversion *job, const element *object);
tree_node *wrap_in_tones(conversion *job, tree_node *tree, const element *object);

/* buses.c */

void convert_buses(conversion *job);

/* Where a sound or a track goes. */
const char *bus_name_of(conversion *job, const element *object);

/* A new value for the playback limit of a bus or another object. */
json_t *describe_limit(const element *object);

/* effects.c */

/* The effects that are inserted on the object and not bypassed. The caller frees the list. */
GPtrArray *effects_on(conversion *job, const element *object);

/* A new list of a bus's effects. Their plain gain is added to `volume_db`. */
json_t *describe_effects(conversion *job, const element *bus, double *volume_db);

/* sounds.c */

tree_node *convert_sound(conversion *job, const element *sound);

/* The whole file of a source that a sound or a track holds, and its length. */
tree_node *convert_source(conversion *job, const element *source, const element *holder,
                          audio_length *length);

/* containers.c */

/* The object's tree, with its own properties and those of its owners that `container` does not
 * pass on. `container` may be NULL. */
tree_node *tree_below(conversion *job, const element *object, const element *container);

/* Reports what no event plays. It comes after the events. */
void report_unplayed(conversion *job);

/* random.c */

double weight_of(const element *item);

/* How many plays go that many times through so many children. */
uint32_t plays_in_rounds(uint32_t rounds, guint child_count);

/* Closes `items`, whose links have weights, as a choice by chance with `object`'s properties. */
tree_node *choose_among(conversion *job, tree_node *items, const element *object);
tree_node *convert_random_or_sequence(conversion *job, const element *container);

/* switches.c */

tree_node *convert_switch(conversion *job, const element *container);
tree_node *convert_blend(conversion *job, const element *container);

/* segments.c and playlists.c */

tree_node *convert_segment(conversion *job, const element *segment);
tree_node *convert_playlist(conversion *job, const element *container);

/* decisions.c: a music switch or a dialogue event. */
tree_node *convert_decisions(conversion *job, const element *container);

/* transitions.c */

typedef enum rule_scope {
    RULE_ANY,
    RULE_NOTHING,
    RULE_OBJECT
} rule_scope;

typedef struct rule_side {
    rule_scope scope;
    const element *object;
} rule_side;

typedef struct music_rule {
    const element *origin; /* NULL for the one that Wwise assumes */
    rule_side from;
    rule_side to;
} music_rule;

/* A container's music_rule list, the first match winning. It ends with one for any to any. */
GArray *read_rules(conversion *job, const element *container);

/* Gives a switch its transitions. `reached` has a list for each case so far, of the objects that it
 * can lead to, with NULL for silence. */
void add_rules(conversion *job, tree_node *node, const GArray *rules, const GPtrArray *reached);

/* "now", "beat", "bar" or "end", for one of Wwise's sync points. */
const char *sync_word(conversion *job, const element *item, int point);

/* bridges.c */

/* The segment that a MusicTransition plays between two others, or NULL. */
tree_node *rule_bridge(conversion *job, const element *rule, const element *container);

/* The container's tree, which `needs` any such segment that it would not always load. */
tree_node *keep_bridges(conversion *job, tree_node *tree, const element *container);

/* events.c */

void convert_events(conversion *job);

#endif
