/* Small Wwise projects in a sandbox's folder "game", imported into its top. An object's GUID is its
 * name in braces. All text belongs to the sandbox, which the macros take from `box`. */
#ifndef EAR_TESTS_WWISE_FIXTURE_H
#define EAR_TESTS_WWISE_FIXTURE_H

#include "support/render.h"

#define TAKE_FRAMES 4800 /* of each original, whose level is 0.25 */

#define JOIN(...) ((const char *)sandbox_keep(box, g_strconcat(__VA_ARGS__, NULL)))
#define TAG(tag, ...) JOIN("<" tag ">", __VA_ARGS__, "</" tag ">")
#define OBJECT(tag, name, ...)                                                                     \
    JOIN("<", tag, " Name='", name, "' ID='{", name, "}'>", __VA_ARGS__, "</", tag, ">")
#define REF(tag, name) JOIN("<" tag " Name='", name, "' ID='{", name, "}'/>")
#define CHILDREN(...) TAG("ChildrenList", __VA_ARGS__)
#define LIST(name, ...) JOIN("<ObjectList Name='" name "'>", __VA_ARGS__, "</ObjectList>")
#define LISTS(...) TAG("ObjectLists", __VA_ARGS__)
#define LOCAL(...) TAG("Reference", TAG("Local", __VA_ARGS__))

/* `pattern` for each of the words, with its parts around `=` in place of $1 and $2. */
const char *for_each_word(sandbox *box, const char *words, const char *pattern);

/* These two take "NAME=VALUE NAME=VALUE". */
#define PROPERTIES(pairs)                                                                          \
    TAG("PropertyList", for_each_word(box, pairs, "<Property Name='$1' Value='$2'/>"))
#define REFERENCES(pairs)                                                                          \
    TAG("ReferenceList",                                                                           \
        for_each_word(box, pairs,                                                                  \
                      "<Reference Name='$1'><ObjectRef Name='$2' ID='{$2}'/></Reference>"))

/* Takes "X=Y X=Y". */
#define CURVE(points)                                                                              \
    OBJECT("Curve", unique(box),                                                                   \
           TAG("PointList",                                                                        \
               for_each_word(box, points, "<Point><XPos>$1</XPos><YPos>$2</YPos></Point>")))

/* A name that nothing else has. */
const char *unique(sandbox *box);

/* These also write the original, NAME.wav. */
const char *source_xml(sandbox *box, const char *name, const char *language, const char *inside);
#define SOUND(name, ...)                                                                           \
    OBJECT("Sound", name, __VA_ARGS__, CHILDREN(source_xml(box, name, "SFX", "")))

#define SWITCH_GROUP(name, values)                                                                 \
    OBJECT("SwitchGroup", name,                                                                    \
           CHILDREN(for_each_word(box, values, "<Switch Name='$1' ID='{$1}'/>")))
#define STATE_GROUP(name, values)                                                                  \
    OBJECT("StateGroup", name, CHILDREN(for_each_word(box, values, "<State Name='$1' ID='{$1}'/>")))

#define GROUPING(value, items)                                                                     \
    TAG("Grouping", REF("SwitchRef", value),                                                       \
        TAG("ItemList", for_each_word(box, items, "<ItemRef Name='$1' ID='{$1}'/>")))
#define GROUPINGS(...) TAG("GroupingInfo", TAG("GroupingList", __VA_ARGS__))

#define ACTION(properties, target)                                                                 \
    OBJECT("Action", unique(box), PROPERTIES(properties), REFERENCES(JOIN("Target=", target)))
#define EVENT(name, ...) OBJECT("Event", name, CHILDREN(__VA_ARGS__))
#define PLAY(target) EVENT(JOIN("Play_", target), ACTION("", target))

/* A work unit's text. */
const char *unit_xml(sandbox *box, const char *section, const char *name, const char *objects);

/* Writes game/SECTION/Main.wwu, and a .wproj with two languages. */
void write_unit(sandbox *box, const char *section, const char *objects);
#define UNIT(section, ...) write_unit(box, section, JOIN(__VA_ARGS__))

/* Fails the test unless the import succeeds. Returns its warnings and its summary. */
const char *import_game(sandbox *box);

/* An event's leaves, sorted and joined by "; ", each as "SWITCH=VALUE: NAME NAME" with the names
 * that its files have below SFX, less ".wav". */
const char *leaves_of(sandbox *box, const char *event);

/* Each start of the scene as "NAME@MILLISECONDS", with names as above. */
const char *starts_in(sandbox *box, const char *lines);

/* The left channel at that time, in decibels against an original's level. */
double level_db(rendered out, double time_s);

int run_container_tests(void);
int run_music_tests(void);
int run_mix_tests(void);

#endif
