#include "import/wwise/work_unit.h"

#include "project/arena.h"

#include <libxml/SAX2.h>
#include <libxml/parserInternals.h>

#define MAX_DEPTH 250

typedef struct unit_parser {
    work_unit *unit;
    const char *platform;
    xmlParserCtxt *xml;
    element *open;
    element *last_closed; /* the open element's last child so far */
    uint32_t depth;
    uint32_t skipped_depth; /* of another platform's element that is open, or 0 */
    GString *text;
    char *fault;
    uint32_t fault_line;
} unit_parser;

static void note_fault(unit_parser *parser, const char *fault, int line) {
    if (!parser->fault) {
        parser->fault = g_strchomp(g_strdelimit(g_utf8_make_valid(fault, -1), "\n", ' '));
        parser->fault_line = (uint32_t)MAX(line, 0);
    }
}

static void refuse(unit_parser *parser, const char *fault) {
    note_fault(parser, fault, xmlSAX2GetLineNumber(parser->xml));
    xmlStopParser(parser->xml);
}

static void on_error(void *user, xmlError *error) {
    if (error->level == XML_ERR_FATAL) {
        note_fault(user, error->message, error->line);
    }
}

static void on_doctype(void *user, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    (void)name;
    (void)public_id;
    (void)system_id;
    refuse(user, "it has a DOCTYPE, which Wwise never writes and which could name other files");
}

/* Returns whether the element is for the platform. */
static bool read_attributes(unit_parser *parser, element *added, const xmlChar **given) {
    arena *storage = parser->unit->storage;
    size_t count = given ? g_strv_length((char **)given) / 2 : 0;
    added->attributes = count > 0 ? arena_keep(storage, g_new0(char *, 2 * count + 1)) : NULL;
    bool is_wanted = true;
    for (size_t i = 0; i < count; i++) {
        const char *key = (const char *)given[2 * i];
        g_string_assign(parser->text, (const char *)given[2 * i + 1]);
        bool is_id = g_str_equal(key, "ID");
        const char *value =
            arena_text(storage, (is_id ? g_string_ascii_up(parser->text) : parser->text)->str);
        added->attributes[2 * i] = arena_text(storage, key);
        added->attributes[2 * i + 1] = value;
        added->id = is_id ? value : added->id;
        added->name = g_str_equal(key, "Name") ? value : added->name;
        if (parser->platform && g_str_equal(key, "Platform")) {
            is_wanted = g_str_equal(value, "Linked") || g_str_equal(value, parser->platform);
        }
    }
    g_string_truncate(parser->text, 0);
    return is_wanted;
}

static void attach(unit_parser *parser, element *added) {
    if (parser->last_closed) {
        parser->last_closed->next = added;
    } else if (parser->open) {
        parser->open->first_child = added;
    } else {
        parser->unit->root = added;
    }
    parser->open = added;
    parser->last_closed = NULL;
}

static void on_start(void *user, const xmlChar *tag, const xmlChar **attributes) {
    unit_parser *parser = user;
    if (++parser->depth > MAX_DEPTH) {
        refuse(parser, "its elements nest more than " G_STRINGIFY(MAX_DEPTH) " deep");
        return;
    }
    if (parser->skipped_depth > 0) {
        return;
    }
    element *added = ARENA_NEW(parser->unit->storage, element);
    *added = (element){.tag = arena_text(parser->unit->storage, (const char *)tag),
                       .name = "",
                       .id = "",
                       .text = "",
                       .line = (uint32_t)xmlSAX2GetLineNumber(parser->xml),
                       .unit = parser->unit,
                       .parent = parser->open};
    if (read_attributes(parser, added, attributes)) {
        attach(parser, added);
    } else {
        parser->skipped_depth = parser->depth;
    }
}

static void on_end(void *user, const xmlChar *tag) {
    (void)tag;
    unit_parser *parser = user;
    if (parser->skipped_depth == 0) {
        if (!parser->open->first_child) {
            parser->open->text = arena_text(parser->unit->storage, g_strstrip(parser->text->str));
        }
        parser->last_closed = parser->open;
        parser->open = parser->open->parent;
    } else if (parser->skipped_depth == parser->depth) {
        parser->skipped_depth = 0;
    }
    parser->depth--;
    g_string_truncate(parser->text, 0);
}

static void on_text(void *user, const xmlChar *text, int length) {
    g_string_append_len(((unit_parser *)user)->text, (const char *)text, length);
}

/* No handler declares or looks up an entity, so only XML's own five are replaced. The mark tells
 * the encoding, as an editor that changes it leaves the declaration alone. */
static void run_parser(unit_parser *parser, const void *bytes, int length) {
    parser->xml = xmlCreateMemoryParserCtxt(bytes, length);
    if (!parser->xml) {
        note_fault(parser, "it is empty", 0);
        return;
    }
    xmlCtxtUseOptions(parser->xml, XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_IGNORE_ENC);
    *parser->xml->sax = (xmlSAXHandler){.initialized = 1,
                                        .internalSubset = on_doctype,
                                        .startElement = on_start,
                                        .endElement = on_end,
                                        .characters = on_text,
                                        .cdataBlock = on_text};
    parser->xml->userData = parser;
    /* Faults go to the thread's handler, which by default would print them. */
    xmlSetStructuredErrorFunc(parser, (xmlStructuredErrorFunc)on_error);
    bool is_whole = xmlParseDocument(parser->xml) == 0 && parser->depth == 0;
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeParserCtxt(parser->xml);
    if (!is_whole || !parser->unit->root ||
        !g_str_equal(parser->unit->root->tag, "WwiseDocument")) {
        note_fault(parser, "it is not a WwiseDocument", 0);
    }
}

work_unit *work_unit_parse(const void *bytes, size_t length, const char *path, const char *location,
                           const char *platform, problem_list *problems) {
    arena *storage = arena_new();
    work_unit *unit = ARENA_NEW(storage, work_unit);
    *unit = (work_unit){arena_text(storage, path), arena_text(storage, location), NULL, storage};
    g_autoptr(GString) text = g_string_new(NULL);
    unit_parser parser = {.unit = unit, .platform = platform, .text = text};
    if (length > MAX_WORK_UNIT_MB * 1000000) {
        note_fault(&parser, "it is larger than " G_STRINGIFY(MAX_WORK_UNIT_MB) " MB", 0);
    } else if (length > 0 && g_strstr_len(bytes, (gssize)MIN(length, 30), "https://git-lfs")) {
        note_fault(&parser, "it is a Git LFS pointer; run `git lfs pull`", 0);
    } else {
        run_parser(&parser, bytes, (int)length);
    }
    if (!parser.fault) {
        return unit;
    }
    problem_add(problems, PROBLEM_MALFORMED, (text_place){location, parser.fault_line, 1},
                "this file is left out: %s", parser.fault);
    g_free(parser.fault);
    work_unit_free(unit);
    return NULL;
}

void work_unit_free(work_unit *unit) {
    if (unit) {
        arena_free(unit->storage);
    }
}
