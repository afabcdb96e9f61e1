#include "import/angelica/csharp_edit.h"

#include "import/angelica/code_mask.h"

#include <string.h>

#define HIT_GFX_FIELD "m_szHitGfxPath"
#define NO_PATH "string.Empty"

static const char *const GFX_FIELDS[] = {"m_szFlyGfxPath", "m_szHitGrndGfxPath", HIT_GFX_FIELD};
static const char *const SFX_FIELDS[STAGE_COUNT] = {"m_szFlySfxPath", "m_szHitGrndSfxPath",
                                                    "m_szHitSfxPath"};

/* Offsets in the code: somewhere on a statement's first line, and its semicolon. */
typedef struct statement {
    size_t start;
    size_t end;
} statement;

static char *literal_of(const char *text) {
    if (*text == '\0') {
        return g_strdup(NO_PATH);
    }
    GString *literal = g_string_new("\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_iscntrl(character) || character == 0x2028 || character == 0x2029) {
            g_string_append_printf(literal, "\\u%04X", character);
        } else {
            g_string_append(literal, character == '"' || character == '\\' ? "\\" : "");
            g_string_append_unichar(literal, character);
        }
    }
    return g_string_free(g_string_append_c(literal, '"'), FALSE);
}

/* NULL if the value is not the rest of a statement, as in an object initialiser. */
static const char *semicolon_after(const char *value) {
    int depth = 0;
    const char *at = value;
    for (; *at && depth >= 0 && (depth > 0 || !strchr(";,", *at)); at++) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    }
    return *at == ';' && depth == 0 ? at : NULL;
}

static size_t line_start(const GString *code, size_t offset) {
    while (offset > 0 && code->str[offset - 1] != '\n' && code->str[offset - 1] != '\r') {
        offset--;
    }
    return offset == 0 && g_str_has_prefix(code->str, "\xEF\xBB\xBF") ? 3 : offset;
}

static const char *ending_at(const char *line_end) {
    if (*line_end == '\r') {
        return line_end[1] == '\n' ? "\r\n" : "\r";
    }
    return "\n";
}

/* On a line of its own, unless more code follows on the statement's line. Returns the new one. */
static statement insert_after(GString *code, statement before, const char *text) {
    g_autofree char *mask = code_mask(code->str);
    size_t line_end = before.end + 1 + strspn(mask + before.end + 1, " \t");
    g_autoptr(GString) added = g_string_new(" ");
    size_t at = before.end + 1;
    if (strchr("\r\n", mask[line_end])) {
        const char *indent = code->str + line_start(code, before.start);
        const char *model = mask[line_end] ? mask + line_end : mask + strcspn(mask, "\r\n");
        g_string_assign(added, ending_at(model));
        g_string_append_len(added, indent, (gssize)strspn(indent, " \t"));
        at = line_end;
    }
    g_string_append(added, text);
    g_string_insert(code, (gssize)at, added->str);
    return (statement){before.start, at + added->len - 1};
}

/* The last statement that assigns the field. Its end is 0 if there is none. */
static statement find_assignment(const GString *code, const char *field, bool *is_odd) {
    g_autofree char *mask = code_mask(code->str);
    statement last = {0};
    for (const char *value = mask; (value = mask_find_assigned(mask, value, field));) {
        const char *end = semicolon_after(value);
        const char *name = g_strrstr_len(mask, value - mask, field);
        *is_odd |= !end;
        last = end ? (statement){(size_t)(name - mask), (size_t)(end - mask)} : last;
    }
    return last;
}

static void replace_values(GString *code, const char *field, const char *literal) {
    for (size_t from = 0;;) {
        g_autofree char *mask = code_mask(code->str);
        const char *value = mask_find_assigned(mask, mask + from, field);
        if (!value) {
            return;
        }
        const char *end = semicolon_after(value);
        while (end && end > value && strchr(CODE_SPACE, end[-1])) {
            end--;
        }
        from = (size_t)(value - mask);
        if (end) {
            g_string_erase(code, (gssize)from, end - value);
            g_string_insert(code, (gssize)from, literal);
        }
    }
}

const char *csharp_assign_paths(GString *code, const skill *entry) {
    bool is_odd = false;
    if (find_assignment(code, HIT_GFX_FIELD, &is_odd).end == 0 && !is_odd) {
        return NULL;
    }
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        find_assignment(code, SFX_FIELDS[i], &is_odd);
    }
    if (is_odd) {
        return "it assigns a path other than in a statement of its own";
    }
    if (entry->is_unknown) {
        return "the sounds of its skill could not be looked up";
    }
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        g_autofree char *path = stage_sfx_name(&entry->stages[i]);
        g_autofree char *literal = literal_of(path);
        if (find_assignment(code, SFX_FIELDS[i], &is_odd).end > 0) {
            replace_values(code, SFX_FIELDS[i], literal);
            continue;
        }
        statement before = find_assignment(code, HIT_GFX_FIELD, &is_odd);
        for (size_t j = 0; j < i; j++) {
            before.end = MAX(before.end, find_assignment(code, SFX_FIELDS[j], &is_odd).end);
        }
        g_autofree char *text = g_strdup_printf("%s = %s;", SFX_FIELDS[i], literal);
        insert_after(code, before, text);
    }
    return NULL;
}

/* A mask in which only the top level of the class's body is left. NULL if there is no class. */
static char *mask_of_members(const char *code) {
    g_autofree char *mask = code_mask(code);
    g_autoptr(GRegex) heading =
        g_regex_new("\\bclass\\s+SkillStub\\b[^{;]*\\{", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int body = 0;
    if (!g_regex_match(heading, mask, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, NULL, &body)) {
        return NULL;
    }
    memset(mask, ';', (size_t)body);
    int depth = 1;
    for (char *at = mask + body; *at; at++) {
        depth += depth > 0 && *at == '{';
        bool is_member = depth == 1 && *at != '}';
        depth -= depth > 0 && *at == '}';
        *at = is_member ? *at : ';';
    }
    return g_steal_pointer(&mask);
}

/* Where the statement that declares the field has its type, or NULL. */
static const char *find_declared_type(const char *members, const char *field) {
    g_autofree char *pattern =
        g_strdup_printf("\\b[sS]tring\\??\\s+(?:\\w+\\s*(?:=[^;,()>]*)?,\\s*)*%s\\b", field);
    g_autoptr(GRegex) form = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    bool is_found =
        g_regex_match(form, members, 0, &match) && g_match_info_fetch_pos(match, 0, &start, NULL);
    return is_found ? members + start : NULL;
}

const char *csharp_declare_fields(GString *code) {
    g_autofree char *members = mask_of_members(code->str);
    if (!members) {
        return NULL;
    }
    const char *type = members;
    for (size_t i = 0; i < G_N_ELEMENTS(GFX_FIELDS); i++) {
        const char *found = find_declared_type(members, GFX_FIELDS[i]);
        type = found && found > type ? found : type;
    }
    const char *start = type;
    while (start > members && !strchr(";]\r\n", start[-1])) {
        start--;
    }
    start += strspn(start, " \t");
    statement before = {(size_t)(type - members), (size_t)(type - members) + strcspn(type, ";")};
    bool has_model = type > members && code->str[before.end] == ';';
    bool has_value = type[strcspn(type, "=;")] == '=';
    for (size_t i = 0; i < STAGE_COUNT; i++) {
        if (find_declared_type(members, SFX_FIELDS[i])) {
            continue;
        }
        if (!has_model) {
            return "SkillStub has no field such as " HIT_GFX_FIELD " to declare the others after";
        }
        int length = (int)(type - start) + (int)strcspn(type, CODE_SPACE);
        g_autofree char *text = g_strdup_printf("%.*s %s%s;", length, start, SFX_FIELDS[i],
                                                has_value ? " = " NO_PATH : "");
        before = insert_after(code, before, text);
    }
    return NULL;
}
