/* Text effects. Keys repeat with other meanings, so a line counts only in its part of an element.
 */
#include "import/angelica/game_text.h"
#include "import/angelica/gfx.h"

#include <math.h>

#define SOUND_ELEMENT 170
#define NESTING_ELEMENT 200
#define MAX_PITCH_ST 48
#define MIN_DISTANCE_M 0.01
#define MAX_DISTANCE_M 100000

typedef enum gfx_part {
    IN_HEADER,
    IN_SOUND_PATHS,
    IN_SOUND_SETTINGS,
    IN_AUDIO_EVENT,
    IN_NESTING,
    IN_OTHER_ELEMENT,
    IN_KEY_POINTS,
} gfx_part;

typedef struct gfx_parser {
    game_files *game;
    gfx_effect *effect;
    line_reader lines;
    const char *key;
    const char *value;
    const char *start_time; /* the value of the line before, if that is a StartTime */
    gfx_part part;
    double elements_stated;
    uint32_t elements_seen;
    text_place element_place;
    gfx_sound *sound; /* at most one of these two is not NULL */
    gfx_child *child;
    bool is_2d;
    bool has_distance;
} gfx_parser;

static bool key_is(const gfx_parser *parser, const char *key) {
    return g_ascii_strcasecmp(parser->key, key) == 0;
}

/* The line's number, brought within bounds. What is no number gives `usual`. */
static double read_number(const gfx_parser *parser, double least, double most, double usual) {
    char *end = NULL;
    double number = g_ascii_strtod(parser->value, &end);
    bool is_number = end != parser->value && *end == '\0' && isfinite(number);
    double taken = is_number ? CLAMP(number, least, most) : usual;
    if (!is_number || taken != number) {
        problem_add(parser->game->problems, PROBLEM_ADJUSTED, parser->lines.place,
                    "%s '%.40s' is taken as %g", parser->key, parser->value, taken);
    }
    return taken;
}

static bool read_flag(const gfx_parser *parser) {
    return read_number(parser, -G_MAXDOUBLE, G_MAXDOUBLE, 0) != 0;
}

static double read_speed(const gfx_parser *parser) {
    bool advances = g_ascii_strtod(parser->value, NULL) > 0;
    return advances ? read_number(parser, MIN_SPEED, MAX_SPEED, 1) : read_number(parser, 1, 1, 1);
}

static void settle_distance(const gfx_parser *parser) {
    double *distance_m = parser->sound->distance_m;
    if (parser->is_2d || !parser->has_distance || parser->sound->paths->len == 0) {
        distance_m[0] = distance_m[1] = 0;
        return;
    }
    double near_m = distance_m[0];
    double far_m = distance_m[1];
    if (far_m < 2 * MIN_DISTANCE_M) {
        far_m = 5 * MAX(near_m, 5);
    }
    if (near_m < MIN_DISTANCE_M) {
        near_m = MIN(1, far_m / 2);
    } else if (near_m > far_m - MIN_DISTANCE_M) {
        near_m = 0.8 * far_m; /* full level up to where the engine eases it out */
    }
    if (near_m != distance_m[0] || far_m != distance_m[1]) {
        problem_add(parser->game->problems, PROBLEM_ADJUSTED, parser->element_place,
                    "MinDist %g and MaxDist %g are taken as %g and %g", distance_m[0],
                    distance_m[1], near_m, far_m);
    }
    distance_m[0] = near_m;
    distance_m[1] = far_m;
}

static void end_element(gfx_parser *parser) {
    if (parser->sound) {
        settle_distance(parser);
    }
    if (parser->child && !parser->child->path) {
        g_array_set_size(parser->effect->children, parser->effect->children->len - 1);
    }
    parser->sound = NULL;
    parser->child = NULL;
    parser->is_2d = parser->has_distance = false;
}

static void begin_element(gfx_parser *parser) {
    end_element(parser);
    parser->elements_seen++;
    parser->element_place = parser->lines.place;
    parser->part = IN_OTHER_ELEMENT;
    double id = g_ascii_strtod(parser->value, NULL);
    if (id == SOUND_ELEMENT) {
        parser->part = IN_SOUND_PATHS;
        parser->sound = gfx_add_sound(parser->effect);
    } else if (id == NESTING_ELEMENT) {
        GArray *children = parser->effect->children;
        g_array_append_vals(children, &(gfx_child){.speed = 1}, 1);
        parser->part = IN_NESTING;
        parser->child = &g_array_index(children, gfx_child, children->len - 1);
    }
}

/* False if the line is not one of a sound's settings. */
static bool read_setting(gfx_parser *parser) {
    gfx_sound *sound = parser->sound;
    if (key_is(parser, "Force2D")) {
        parser->is_2d = read_flag(parser);
    } else if (key_is(parser, "IsLoop")) {
        sound->loops = read_flag(parser);
    } else if (key_is(parser, "Volume")) {
        sound->volume_percent[0] = sound->volume_percent[1] = read_number(parser, 0, 100, 100);
    } else if (key_is(parser, "VolMin") || key_is(parser, "VolMax")) {
        sound->volume_percent[key_is(parser, "VolMax")] = read_number(parser, 0, 100, 100);
    } else if (key_is(parser, "PitchMin") || key_is(parser, "PitchMax")) {
        sound->pitch_st[key_is(parser, "PitchMax")] =
            read_number(parser, -MAX_PITCH_ST, MAX_PITCH_ST, 0);
    } else if (key_is(parser, "MinDist") || key_is(parser, "MaxDist")) {
        sound->distance_m[key_is(parser, "MaxDist")] = read_number(parser, 0, MAX_DISTANCE_M, 0);
        parser->has_distance = true;
    } else {
        return key_is(parser, "SoundVer");
    }
    return true;
}

static void read_sound_line(gfx_parser *parser) {
    if (!key_is(parser, "Path")) {
        parser->part = read_setting(parser) ? IN_SOUND_SETTINGS : parser->part;
    } else if (parser->part == IN_SOUND_PATHS) {
        gfx_add_path(parser->game, parser->sound, parser->value, parser->lines.place.line);
    } else {
        parser->sound->audio_event =
            *parser->value ? game_keep_text(parser->game, parser->value) : NULL;
        parser->part = IN_AUDIO_EVENT;
    }
}

static void read_nesting_line(gfx_parser *parser) {
    if (key_is(parser, "GfxPath") && *parser->value) {
        parser->child->path = game_keep_text(parser->game, parser->value);
        parser->child->line = parser->lines.place.line;
    } else if (key_is(parser, "PlaySpeed")) {
        parser->child->speed = read_speed(parser);
    }
}

static void begin_key_points(gfx_parser *parser) {
    if (parser->start_time && (parser->sound || parser->child)) {
        gfx_parser before = *parser;
        before.key = "StartTime";
        before.value = parser->start_time;
        before.lines.place.line--;
        *(parser->sound ? &parser->sound->delay_ms : &parser->child->delay_ms) =
            read_number(&before, 0, MAX_DELAY_MS, 0);
    }
    end_element(parser);
    parser->part = IN_KEY_POINTS;
}

static void read_line(gfx_parser *parser) {
    if (key_is(parser, "GFXELEMENTID")) {
        begin_element(parser);
    } else if (parser->part == IN_HEADER && key_is(parser, "PlaySpeed")) {
        parser->effect->speed = read_speed(parser);
    } else if (parser->part == IN_HEADER && key_is(parser, "GFXELEMENTCOUNT")) {
        parser->elements_stated = read_number(parser, 0, UINT32_MAX, 0);
    } else if (parser->part != IN_HEADER && key_is(parser, "KEYPOINTCOUNT")) {
        begin_key_points(parser);
    } else if (parser->part == IN_SOUND_PATHS || parser->part == IN_SOUND_SETTINGS) {
        read_sound_line(parser);
    } else if (parser->part == IN_NESTING) {
        read_nesting_line(parser);
    }
    parser->start_time = key_is(parser, "StartTime") ? parser->value : NULL;
}

static bool next_entry(gfx_parser *parser) {
    char *line = NULL;
    do {
        line = next_line(&parser->lines);
    } while (line && *line == '\0');
    const char *value = line ? cut_value(line) : NULL;
    parser->key = line ? line : "";
    parser->value = value ? value : "";
    return line != NULL;
}

static const char *fault_at_end(const gfx_parser *parser) {
    if (parser->part == IN_HEADER && parser->elements_stated < 0) {
        return "it is truncated within its header";
    }
    if (parser->part != IN_HEADER && parser->part != IN_KEY_POINTS) {
        return "it is truncated within an element, and is imported up to there";
    }
    return parser->elements_seen < parser->elements_stated
               ? "it is truncated: it has fewer elements than its GFXELEMENTCOUNT"
               : NULL;
}

static const char *parse(gfx_parser *parser) {
    next_entry(parser);
    if (key_is(parser, "MOXT") && !next_entry(parser)) {
        return "the effect is empty: it holds only MOXT";
    }
    if (!key_is(parser, "MOXTVersion") && !key_is(parser, "Version")) {
        return "it is not an effect: it starts with neither MOXTVersion, Version nor MOXB";
    }
    while (next_entry(parser)) {
        read_line(parser);
    }
    end_element(parser);
    return fault_at_end(parser);
}

void gfx_parse_text(game_files *game, gfx_effect *effect, char *text) {
    gfx_parser parser = {.game = game, .effect = effect, .elements_stated = -1};
    parser.lines.rest = text;
    parser.lines.place.file = effect->file->location;
    const char *fault = parse(&parser);
    if (fault) {
        problem_add_named(game->problems, PROBLEM_MALFORMED, effect->file->location,
                          effect->referrer, fault);
    }
}
