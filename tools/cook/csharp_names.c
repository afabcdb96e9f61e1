#include "cook/csharp_names.h"

#include "cook/identifier.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_STEM_BYTES = 200, /* an assembly has room for 1,023 */
    INDENT = 4,
};

static const char *const INHERITED[] = {
    "Equals",          "Finalize",        "GetHashCode", "GetType",
    "MemberwiseClone", "ReferenceEquals", "ToString",    NULL};

/* The nested classes, and namespaces that a class of the same name would hide. */
static const char *const NOT_FOR_THE_CLASS[] = {
    "",       "Buses",   "Events", "Groups", "Parameters",  "Snapshots",   "Switches",
    "Values", "Earshot", "System", "Unity",  "UnityEditor", "UnityEngine", NULL};

/* Which other characters are letters depends on the compiler's version of Unicode. */
static bool is_letter_or_digit(gunichar letter) {
    bool is_old = letter < 0x234 || (letter >= 0x391 && letter <= 0x3CE) ||
                  (letter >= 0x400 && letter <= 0x481) || (letter >= 0x3041 && letter <= 0x30FE) ||
                  (letter >= 0x4E00 && letter <= 0x9FA5) || (letter >= 0xAC00 && letter <= 0xD7A3);
    return g_ascii_isdigit(letter < 0x80 ? (char)letter : '\0') ||
           (is_old && g_unichar_isalpha(letter));
}

/* Every keyword is in lower case, so this is none. *is_lossy says if more than marks were lost. */
static char *pascal_case(const char *name, bool *is_lossy) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    GString *words = g_string_new(NULL);
    bool begins_word = true;
    *is_lossy = false;
    for (const char *next = valid; *next; next = g_utf8_next_char(next)) {
        gunichar letter = g_utf8_get_char(next);
        bool fits = words->len < LONGEST_STEM_BYTES;
        if (!fits || !is_letter_or_digit(letter)) {
            *is_lossy = *is_lossy || !fits || letter >= 0x80;
            begins_word = true;
            continue;
        }
        if (begins_word && g_ascii_isdigit(*next) &&
            (words->len == 0 || g_ascii_isdigit(words->str[words->len - 1]))) {
            g_string_append_c(words, '_');
        }
        gunichar capital = g_unichar_toupper(letter);
        g_string_append_unichar(words,
                                begins_word && is_letter_or_digit(capital) ? capital : letter);
        begins_word = false;
    }
    return g_string_free(words, FALSE);
}

static const char *own_part(const char *name) {
    const char *equals = strchr(name, '=');
    return equals ? equals + 1 : name;
}

static int by_identifier(const void *a, const void *b) {
    return strcmp(((const named_constant *)a)->identifier, ((const named_constant *)b)->identifier);
}

/* Names the members of the class `owner`, and sorts them. */
static void spell(GArray *members, const char *owner) {
    for (guint i = 0; i < members->len; i++) {
        named_constant *member = &g_array_index(members, named_constant, i);
        bool is_lossy = false;
        g_autofree char *words = pascal_case(own_part(member->name), &is_lossy);
        bool is_taken = g_str_equal(words, owner) || g_strv_contains(INHERITED, words);
        member->identifier = g_strconcat(words, is_taken ? "_" : "", NULL);
        if (is_lossy || *words == '\0') {
            identifier_add_hash(member, 0);
        }
    }
    identifiers_separate((void *)members->data, members->len);
    g_array_sort(members, by_identifier);
}

static void open_class(GString *text, int indent, const char *name) {
    g_string_append_printf(text, "%*spublic static class %s\n%*s{\n", indent, "", name, indent, "");
}

static void close_class(GString *text, int indent) {
    g_string_append_printf(text, "%*s}\n", indent, "");
}

/* A property, because C# has no constants of a struct, and fields would all be set at start-up. */
static void append_member(GString *text, int indent, const char *type,
                          const named_constant *member) {
    g_autofree char *comment = name_in_comment(member->name);
    g_autofree char *summary = g_markup_escape_text(comment, -1);
    g_string_append_printf(text, "%*s/// <summary>%s</summary>\n", indent, "", summary);
    g_string_append_printf(text, "%*spublic static global::Earshot.%s %s => new(", indent, "", type,
                           member->identifier);
    const char *own = own_part(member->name);
    if (own != member->name) {
        g_autofree char *owner = g_strndup(member->name, (size_t)(own - member->name) - 1);
        g_string_append_printf(text, "0x%016" PRIX64 "UL, ", ear_id_of(owner));
    }
    g_string_append_printf(text, "0x%016" PRIX64 "UL);\n", ear_id_of(own));
}

static void append_class(GString *text, int indent, const char *name, const char *type,
                         GArray *members) {
    spell(members, name);
    open_class(text, indent, name);
    for (guint i = 0; i < members->len; i++) {
        append_member(text, indent + INDENT, type, &g_array_index(members, named_constant, i));
    }
    close_class(text, indent);
}

/* Those of a kind; for CONSTANT_VALUE, those of the switch `owner`. */
static GArray *members_of(const GArray *constants, constant_kind kind, const char *owner) {
    g_autofree char *start = owner ? g_strconcat(owner, "=", NULL) : g_strdup("");
    GArray *members = constants_new();
    for (guint i = 0; i < constants->len; i++) {
        const named_constant *constant = &g_array_index(constants, named_constant, i);
        if (constant->kind == kind && g_str_has_prefix(constant->name, start)) {
            g_array_append_vals(members, constant, 1);
        }
    }
    return members;
}

static void append_values(GString *text, const GArray *constants) {
    g_autoptr(GArray) switches = members_of(constants, CONSTANT_SWITCH, NULL);
    spell(switches, "Values");
    open_class(text, INDENT, "Values");
    for (guint i = 0; i < switches->len; i++) {
        const named_constant *owner = &g_array_index(switches, named_constant, i);
        g_autoptr(GArray) values = members_of(constants, CONSTANT_VALUE, owner->name);
        append_class(text, 2 * INDENT, owner->identifier, "SwitchValue", values);
    }
    close_class(text, INDENT);
}

static char *class_name_of(const char *path) {
    g_autofree char *stem = g_path_get_basename(path);
    stem[strcspn(stem, ".")] = '\0';
    bool is_lossy = false;
    g_autofree char *words = pascal_case(stem, &is_lossy);
    return g_strconcat(words, g_strv_contains(NOT_FOR_THE_CLASS, words) ? "Names" : "", NULL);
}

char *csharp_names_text(const ear_bank *bank, const char *path) {
    static const struct {
        constant_kind kind;
        const char *name;
        const char *type;
    } classes[] = {
        {CONSTANT_EVENT, "Events", "EventId"},
        {CONSTANT_GROUP, "Groups", "GroupId"},
        {CONSTANT_BUS, "Buses", "BusId"},
        {CONSTANT_SNAPSHOT, "Snapshots", "SnapshotId"},
        {CONSTANT_PARAMETER, "Parameters", "ParameterId"},
        {CONSTANT_SWITCH, "Switches", "SwitchId"},
    };
    g_autoptr(GArray) constants = constants_of(bank);
    g_autofree char *class_name = class_name_of(path);
    GString *text = g_string_new(
        "// <auto-generated/> The project's names. `earshot build` writes this file.\n"
        "// A name that reads like another, or that C# cannot spell, ends in a hash of itself.\n"
        "#pragma warning disable 1591 // the classes have no summaries\n\n");
    open_class(text, 0, class_name);
    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        g_autoptr(GArray) members = members_of(constants, classes[i].kind, NULL);
        append_class(text, INDENT, classes[i].name, classes[i].type, members);
        g_string_append_c(text, '\n');
    }
    append_values(text, constants);
    close_class(text, 0);
    return g_string_free(text, FALSE);
}
