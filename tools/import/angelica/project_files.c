#include "import/angelica/project_files.h"

#include "import/angelica/effect_events.h"
#include "import/angelica/table_events.h"
#include "import/shared/yaml_text.h"

#include <string.h>

#define SKILL_PREFIX "skill."
#define NOTICE                                                                                     \
    "# `earshot import angelica` wrote this file, and asks before it replaces your changes.\n"

static void add_stage_event(const game_files *game, const skill *entry, size_t stage,
                            const arrangement *plan, event_set *events) {
    g_autofree char *name = g_strdup_printf(SKILL_PREFIX "%u.%s", entry->id, STAGE_NAMES[stage]);
    event_text *event = event_set_add(events, name);
    g_string_printf(event->yaml, "  %s: {event: ", name);
    event_append_event(event, add_effect_event(game, plan, events));
    const double *distance_m = entry->stages[stage].first->distance_m;
    if (distance_m[1] > 0) {
        g_string_append(event->yaml, ", distance: ");
        yaml_append_range(event->yaml, distance_m[0], distance_m[1], "m");
    }
    g_string_append(event->yaml, "}  ");
    yaml_append_comment(event->yaml, "%s", entry->sgc->path);
}

static size_t add_skill_events(const game_files *game, skill_list *skills, event_set *events) {
    g_autoptr(arranger) maker = arranger_new(game->problems);
    size_t count = 0;
    for (GTreeNode *node = g_tree_node_first(skills); node; node = g_tree_node_next(node)) {
        const skill *entry = g_tree_node_value(node);
        for (size_t i = 0; i < STAGE_COUNT; i++) {
            const skill_stage *stage = &entry->stages[i];
            const arrangement *plan = stage->effect ? arrange(maker, stage->effect) : NULL;
            if (plan && stage->first) {
                add_stage_event(game, entry, i, plan, events);
                count++;
            }
        }
    }
    return count;
}

/* Whether this import has the last word on an earlier event of a skill. */
static bool covers_stage(imported_parts parts, const char *name) {
    guint id = (guint)g_ascii_strtoull(name + strlen(SKILL_PREFIX), NULL, 10);
    const skill *entry = g_tree_lookup(parts.skills, GUINT_TO_POINTER(id));
    return entry ? !entry->is_unknown : parts.has_every_skill;
}

static void write_files(event_set *events, destination *project) {
    event_set_record(events, project);
    if (g_hash_table_size(events) == 0) { /* `include` warns if it matches nothing */
        g_autoptr(GString) text = g_string_new("# Nothing has been imported yet.\n");
        destination_add_text(project, "angelica/sounds.yaml", text);
    }
    event_set_write(events, ROW_PREFIX, "sounds.yaml",
                    "# The rows of sound.txt. Each plays by its id: `play 160`.\n" NOTICE, project);
    g_autoptr(GString) heading = g_string_new(
        "# A character's movement: play it once on each, then set these switches there.\n"
        "# The numbers are ids in sound.txt.\n" NOTICE "\n");
    append_movement_switches(heading);
    event_set_write(events, MOVEMENT_EVENT, "movement.yaml", heading->str, project);
    event_set_write(events, EFFECT_PREFIX, "effects.yaml",
                    "# The sounds of each .gfx effect, which skills.yaml plays.\n" NOTICE, project);
    event_set_write(events, SKILL_PREFIX, "skills.yaml",
                    "# Each stage of a skill that has sound, with the .sgc that its header names.\n"
                    "# The effects are in effects.yaml.\n" NOTICE,
                    project);
}

event_counts add_project_files(const game_files *game, imported_parts parts, event_set *earlier,
                               destination *project) {
    g_autoptr(GHashTable) events = event_set_new();
    g_autoptr(GPtrArray) old_rows = event_set_sorted(earlier, ROW_PREFIX);
    g_autoptr(GPtrArray) old_stages = event_set_sorted(earlier, SKILL_PREFIX);
    /* With no audio to be had, all would be silence, which must not replace what plays. */
    bool has_audio = game->sfx->files->len > 0;
    bool takes_table = g_tree_nnodes(parts.table) > 0 && (has_audio || old_rows->len == 0);
    bool takes_skills = has_audio || old_stages->len == 0;
    event_counts counts = {.stages =
                               takes_skills ? add_skill_events(game, parts.skills, events) : 0};
    if (takes_table) {
        add_row_events(game, parts.table, events);
        add_movement_event(game, parts.table, events);
    } else {
        event_set_carry_over(events, earlier, MOVEMENT_EVENT, project);
    }
    for (guint i = 0; i < old_rows->len + old_stages->len; i++) {
        bool is_row = i < old_rows->len;
        const event_text *old = is_row ? old_rows->pdata[i] : old_stages->pdata[i - old_rows->len];
        if (is_row ? takes_table : takes_skills && covers_stage(parts, old->name)) {
            counts.dropped += !g_hash_table_contains(events, old->name);
        } else {
            event_set_carry_over(events, earlier, old->name, project);
            counts.kept++;
        }
    }
    write_files(events, project);
    return counts;
}
