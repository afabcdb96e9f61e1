#include "mix/dice.h"

#include <stdbool.h>

enum {
    EVENTS = 6,
    DEEPEST = 2
};

/* In each text, <NAME> stands for one of the texts of that rule, which `|` separates. */
static const char *const RULES[][2] = {
    {"time", "0s|1f|100f|9ms|30ms|120ms|400ms"},
    {"gain", "0dB|-6dB|-30dB|+3dB|off"},
    {"shape", "linear|power|smooth|decibels"},
    {"bus", "master|a|b|c"},
    {"object", "p|q|r"},
    {"metres", "0|0.3|-2|5|-9|11|400"},
    {"place", "<metres> 0 <metres>|<metres> <metres> <metres> 1 0 <metres>|"
              "<metres> 0 0 velocity=<metres>,0,90"},
    {"limit", "1|2|{count: <count>, per: object, steal: <steal>}|{count: <count>, steal: <steal>}|"
              "{count: <count>, queue: 200ms}|{count: 1, queue: 60ms, steal: <steal>}"},
    {"count", "1|2|3"},
    {"steal", "oldest|quietest|none"},
    {"limited", "|, limit: <limit>"},
    {"project",
     "settings: {voices: <count>, instances: <count>0}\n"
     "switches: {s: {values: [x, y, z], default: x}}\n"
     "parameters: {k: {glide: <time>}}\n"
     "buses:\n"
     "  a: {volume: -6dB, send: {c: <gain>}<limited>}\n"
     "  b: {parent: a, duck: {by: c, attack: <time>}<limited>}\n"
     "  c: {volume: {k: {0: <gain>, 1: <gain>}}<limited>}\n"
     "snapshots: {m: {a: {volume: <gain>, lowpass: 900Hz}}, n: {master: {volume: <gain>}}}\n"
     "signals: {ui.*: e0}\n"
     "events:\n"},
    {"file", "file: <wav>|file: <wav>, trim: [0s, 40ms]|file: <wav>, trim: [9ms, 200ms]|"
             "file: hiss.wav, trim: [0s, 500ms], stream: true, prefetch: 0s"},
    {"wav", "hum.wav|dot.wav|tone.wav|hiss.wav"},
    {"leaf", "<file>|<file>|<file>|<file>, loop: true|silence: <time>|do: ['<deed>', '<deed>']"},
    {"tree", "<leaf>|<leaf>|sequence: [<node>, <node>]|layers: [<node>, <node>]|"
             "random: [<node>, <node>]|sequence: [{<file>}, <node>], loop: true|"
             "switch: s, cases: {x: <node>, y: <node>}|"
             "switch: s, cases: {x: <node>, y: <node>}, transition: {fade: <time>}|"
             "scatter: [<node>, <node>], every: [20ms, 200ms], radius: [0m, 12m]"},
    {"node", "{<tree><colour>}"},
    {"colour", "|||, bus: <bus>|, delay: <time>|, pan: [-1, 1]|, lowpass: 700Hz|"
               ", fade_in: <time>, fade_out: <time>, fade_shape: <shape>|"
               ", volume: {k: {0: <gain>, 1: <gain>}, shape: <shape>}|"
               ", pitch: {k: {0: -5st, 1: 9st}}|, volume: {distance: {1m: 0dB, 6m: <gain>}}|"
               ", pitch: {distance: {1m: 0st, 6m: 2st}}"},
    {"space", "||, distance: [1m, 10m]|, distance: [1m, 10m], doppler: true|"
              ", distance: [1m, 10m], cone: {inside: 60deg, outside: 200deg, volume: off}"},
    {"rank", "||, priority: 10|, priority: 90|, cooldown: <time>"},
    {"definition", "{bus: <bus>, layers: [<node>]<limited><space><rank>}|"
                   "{<tree><colour><limited><space><rank>}"},
    {"on", "| on=<object>| on=<object>"},
    {"fade", "|| fade=<time>| fade=<time> shape=<shape>"},
    {"target", "<any>|<any>|bus=<bus>"},
    {"any", "e0|e1|e2|e3|e4|e5"},
    {"change",
     "stop <target><fade>|pause <target>|resume <target>|resume <target>|release <target>|"
     "release <target> sync=now|tune <target> volume=<gain> pitch=3st|set k=0|set k=1|"
     "set k=0.4|unset k|set s=x|set s=y|set s=z"},
    {"setting",
     "volume <bus> 0|volume <bus> 1|volume <bus> 0.7|snapshot m on<fade>|snapshot m off<fade>|"
     "snapshot n on<fade>|snapshot n off<fade>|mono on|report"},
    {"deed",
     "<change>|<change> on=global|<setting>|play <earlier>|play <earlier>|music <earlier><fade>"},
    {"play", "play <any><on><fade>|play <any><on>|play <any><on> volume=<gain>|play <any><on> loop|"
             "play <any><on> from=<time>"},
    {"command", "<play>|<play>|<play>|<play>|<change>|<change>|<change><on>|<setting>|"
                "music <any><fade>|music <any> layer|signal ui.x<on>|seek <target> <time>|"
                "move <object> <place>|listener <place>|occlude <object> 1|remove <object>"},
};

typedef struct writer {
    dice dice;
    GString *text;
    int event; /* a `do` plays only those before it, so that there is no cycle */
    int depth;
} writer;

int dice_below(dice d, int count) {
    return g_rand_int_range(d.random, 0, count);
}

static const char *choices_of(const char *name) {
    size_t rule = 0;
    while (!g_str_equal(RULES[rule][0], name)) {
        assert_true(++rule < G_N_ELEMENTS(RULES));
    }
    return RULES[rule][1];
}

static void expand(writer *w, const char *name) {
    if (g_str_equal(name, "earlier")) {
        g_string_append_printf(w->text, "e%d", dice_below(w->dice, w->event));
        return;
    }
    bool is_tree = g_str_equal(name, "tree");
    g_auto(GStrv) choices =
        g_strsplit(choices_of(is_tree && w->depth == DEEPEST ? "leaf" : name), "|", -1);
    g_auto(GStrv) parts =
        g_strsplit_set(choices[dice_below(w->dice, (int)g_strv_length(choices))], "<>", -1);
    w->depth += is_tree;
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 0) {
            g_string_append(w->text, parts[i]);
        } else {
            expand(w, w->event == 0 && g_str_equal(parts[i], "deed") ? "change" : parts[i]);
        }
    }
    w->depth -= is_tree;
}

const char *dice_project(dice d) {
    writer w = {.dice = d, .text = g_string_new(NULL)};
    expand(&w, "project");
    for (; w.event < EVENTS; w.event++) {
        g_string_append_printf(w.text, "  e%d: ", w.event);
        expand(&w, "definition");
        g_string_append_c(w.text, '\n');
    }
    return sandbox_keep(d.box, g_string_free(w.text, FALSE));
}

const char *dice_command(dice d) {
    writer w = {.dice = d, .text = g_string_new(NULL)};
    expand(&w, "command");
    return sandbox_keep(d.box, g_string_free(w.text, FALSE));
}
