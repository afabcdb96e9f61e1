#include "import/angelica/table_events.h"

#include "import/shared/yaml_text.h"

#define IDLE_ID 164
#define FIRST_STROKE_ID 160
#define FIRST_SHAPE_ID 170
#define FIRST_MOUNT_ID 200
#define WALKING_ID 100
#define RUNNING_ID 130

/* Each switch's default comes first. */
static const char *const MOTIONS[] = {"idle", "air",  "swim", "dive", "jump",
                                      "fall", "walk", "run",  NULL};
static const char *const SHAPES[] = {"human", "fox", "tiger", NULL};
static const char *const MOUNTS[] = {"none", "horse", "bear",    "puma",       "dinosaur", "qilin",
                                     "auto", "frog",  "penguin", "rhinoceros", NULL};
static const char *const PROFESSIONS[] = {"p0", "p1", "p2",  "p3",  "p4",  "p5",  "p6",  "p7",
                                          "p8", "p9", "p10", "p11", "p12", "p13", "p14", NULL};
static const char *const GENDERS[] = {"male", "female", NULL};

enum {
    FIRST_STROKE = 2,
    MOTION_WALK = 6,
    MOTION_RUN = 7,
};

void add_row_events(const game_files *game, sound_table *table, event_set *events) {
    for (GTreeNode *node = g_tree_node_first(table); node; node = g_tree_node_next(node)) {
        const table_row *row = g_tree_node_value(node);
        g_autofree char *name = g_strdup_printf(ROW_PREFIX "%u", row->id);
        event_text *event = event_set_add(events, name);
        const char *path = audio_copy_path(game->audio, row->audio);
        g_string_printf(event->yaml, "  %s: {id: %u, ", name, row->id);
        if (path) {
            g_string_append(event->yaml, "file: ");
            event_append_file(event, path);
            g_string_append(event->yaml, "}\n");
        } else if (*row->path) {
            g_string_append(event->yaml, "silence: 0s}  ");
            yaml_append_comment(event->yaml, "not imported: %s", row->path);
        } else {
            g_string_append(event->yaml, "silence: 0s}\n");
        }
    }
}

static void append_switch_values(GString *yaml, const char *name, const char *const *values) {
    g_autofree char *list = g_strjoinv(", ", (char **)values);
    g_string_append_printf(yaml, "  %s:\n    values: [%s]\n    default: %s\n", name, list,
                           values[0]);
}

void append_movement_switches(GString *yaml) {
    g_string_append(yaml, "switches:\n");
    append_switch_values(yaml, "motion", MOTIONS);
    append_switch_values(yaml, "shape", SHAPES);
    append_switch_values(yaml, "mount", MOUNTS);
    append_switch_values(yaml, "profession", PROFESSIONS);
    append_switch_values(yaml, "gender", GENDERS);
}

typedef struct movement_writer {
    const game_files *game;
    sound_table *table;
    event_text *event;
    int indent;
} movement_writer;

/* The case names its file, not `sound.ID`: only then does a loop play on across a change. */
static void append_case(movement_writer writer, const char *value, uint32_t id) {
    const table_row *row = sound_table_find(writer.table, id);
    const char *path = row ? audio_copy_path(writer.game->audio, row->audio) : NULL;
    GString *yaml = writer.event->yaml;
    g_string_append_printf(yaml, "%*s%s: ", writer.indent, "", value);
    if (path) {
        g_string_append(yaml, "{file: ");
        event_append_file(writer.event, path);
        g_string_append(yaml, ", loop: true}");
    } else {
        g_string_append(yaml, "silence");
    }
    g_string_append_printf(yaml, "  # %u%s\n", id, row ? "" : ", not in the table");
}

/* Returns the writer of its cases. */
static movement_writer begin_switch(movement_writer writer, const char *value, const char *name) {
    g_string_append_printf(writer.event->yaml, "%*s%s:\n%*s  switch: %s\n%*s  cases:\n",
                           writer.indent, "", value, writer.indent, "", name, writer.indent, "");
    writer.indent += 4;
    return writer;
}

static void append_gait(movement_writer motions, const char *motion, uint32_t run) {
    movement_writer shapes = begin_switch(motions, motion, "shape");
    for (uint32_t i = 0; SHAPES[i + 1]; i++) {
        append_case(shapes, SHAPES[i + 1], FIRST_SHAPE_ID + 2 * i + run);
    }
    movement_writer mounts = begin_switch(shapes, SHAPES[0], "mount");
    for (uint32_t i = 0; MOUNTS[i + 1]; i++) {
        append_case(mounts, MOUNTS[i + 1], FIRST_MOUNT_ID + 2 * i + run);
    }
    movement_writer professions = begin_switch(mounts, MOUNTS[0], "profession");
    for (uint32_t i = 0; PROFESSIONS[i]; i++) {
        movement_writer genders = begin_switch(professions, PROFESSIONS[i], "gender");
        for (uint32_t j = 0; GENDERS[j]; j++) {
            append_case(genders, GENDERS[j], (run ? RUNNING_ID : WALKING_ID) + 2 * i + j);
        }
    }
}

void add_movement_event(const game_files *game, sound_table *table, event_set *events) {
    movement_writer motions = {game, table, event_set_add(events, MOVEMENT_EVENT), 6};
    g_string_assign(motions.event->yaml, "  " MOVEMENT_EVENT ":\n"
                                         "    loading: on_reference\n"
                                         "    switch: motion\n"
                                         "    transition: {sync: now}\n"
                                         "    cases:\n");
    for (uint32_t i = 0; i < MOTION_WALK; i++) {
        append_case(motions, MOTIONS[i],
                    i < FIRST_STROKE ? IDLE_ID : FIRST_STROKE_ID + i - FIRST_STROKE);
    }
    append_gait(motions, MOTIONS[MOTION_WALK], 0);
    append_gait(motions, MOTIONS[MOTION_RUN], 1);
}
