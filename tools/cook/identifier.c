#include "cook/identifier.h"

#include <string.h>

/* What a switch, a value or a parameter must not be called, having no prefix of its own: the other
 * kinds' names, and macros and types of C, POSIX, Windows and common game libraries. */
static const char reserved_bare[] =
    "^(?:[0-9].*|"
    "(?:EVENT|GROUP|BUS|SNAPSHOT|EAR|EARSHOT)(?:_.*)?|"
    "(?:SDL|GL|GLFW|VK|AL|ALC|LUA|UE|WM|G|M|O|F|S|P|FLT|DBL|LDBL|FP|FE|LC|SIG|SA|SI|SEEK|CLOCKS|"
    "ATOMIC|PTHREAD|SCHED|CLK|CPU|FD|AF|PF|SO|ADJ|STA|MATH|HUGE|SEGV|ILL|FPE|CLD|SS|NL|BC)_.*|"
    "(?:U?INT\\w*|U?L?LONG|U?SHRT|[SUW]?CHAR|WINT|S?SIZE|PTRDIFF)_(?:MAX|MIN|WIDTH|C|BIT)|"
    "(?:RAND|PATH|NAME|LINE|TMP|FILENAME|FOPEN|MB_CUR|MB_LEN|ARG|IOV|HOST_NAME)_MAX|"
    "EXIT_(?:SUCCESS|FAILURE)|TIME_UTC|TIMER_ABSTIME|MAX_(?:PATH|INPUT|CANON)|PIPE_BUF|"
    "CLOCK_(?:REALTIME|MONOTONIC|BOOTTIME|TAI)\\w*|(?:BYTE_ORDER|(?:BIG|LITTLE|PDP)_ENDIAN)|"
    "STD(?:IN|OUT|ERR)_FILENO|[RWX]_OK|LOCK_(?:SH|EX|NB|UN)|WORD_BIT|PAGE_SIZE|"
    "ERROR_(?:SUCCESS|INVALID\\w*)|COLOR_(?:BACKGROUND|MENU|WINDOW|HIGHLIGHT)|"
    "PLATFORM_(?:WINDOWS|MAC|LINUX|ANDROID|IOS|DESKTOP)|(?:PRI|SCN)X(?:[0-9]+|MAX|PTR)|"
    "E(?:DOM|RANGE|ILSEQ|PERM|NOENT|INTR|IO|BADF|CHILD|AGAIN|NOMEM|ACCES|FAULT|BUSY|EXIST|NODEV|"
    "INVAL|NOSPC|PIPE|NOSYS|LOOP|TIME|TIMEDOUT|REMOTE|USERS|STALE|OVERFLOW|CANCELED|ALREADY)|"
    "SIG(?:ABRT|ALRM|BUS|CHLD|CONT|FPE|HUP|ILL|INT|IO|KILL|PIPE|QUIT|SEGV|STOP|SYS|TERM|TRAP)|"
    "NULL|W?EOF|BUFSIZ|FILE|DIR|NAN|INFINITY|HUGE|I|PI|TRUE|FALSE|YES|NO|MIN|MAX|ABS|CLAMP|ASSERT|"
    "N?DEBUG|RELEASE|UNICODE|WIN32|WIN64|LINUX|UNIX|VERSION|DOMAIN|OVERFLOW|UNDERFLOW|ECHO|"
    "ERROR|IN|OUT|OPTIONAL|NEAR|FAR|CONST|VOID|DELETE|IGNORE|INFINITE|ABSOLUTE|RELATIVE|OPAQUE|"
    "TRANSPARENT|ALTERNATE|DIFFERENCE|CALLBACK|PASCAL|STRICT|PURE|THIS|TEXT|RGB|BOOL|BOOLEAN|BYTE|"
    "CHAR|D?WORD|U?INT|U?LONG|U?SHORT|FLOAT|DOUBLE|HANDLE|POINT|RECT|SIZE|INPUT|CONTEXT|MSG)$";

/* Macros of POSIX and Windows that begin with one of the prefixes. */
static const char reserved_prefixed[] =
    "^(?:BUS_(?:ADRALN|ADRERR|OBJERR|MCEERR_A[OR])|GROUP_(?:NAME|SECURITY_INFORMATION)|"
    "EVENT_(?:MIN|MAX|ALL_ACCESS|MODIFY_STATE|OBJECT_(?:CREATE|DESTROY|SHOW|HIDE|FOCUS|SELECTION)|"
    "SYSTEM_(?:SOUND|ALERT|FOREGROUND)))$";

typedef struct reserved_words {
    GRegex *bare;
    GRegex *prefixed;
} reserved_words;

char *identifier_words(const char *text) {
    GString *words = g_string_new(NULL);
    for (const char *next = text; *next; next++) {
        if (!g_ascii_isalnum(*next)) {
            continue;
        }
        if (words->len > 0 && !g_ascii_isalnum(next[-1])) {
            g_string_append_c(words, '_');
        }
        g_string_append_c(words, g_ascii_toupper(*next));
    }
    return g_string_free(words, FALSE);
}

void identifier_add_hash(named_constant *constant, unsigned round) {
    g_autofree char *key = g_strdup_printf(
        "%u %s %s", round, constant->prefix ? constant->prefix : "", constant->name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    g_autofree char *digits = g_ascii_strup(digest, 8);
    g_autofree char *stem = constant->identifier;
    constant->identifier = g_strconcat(stem, "_", digits, NULL);
}

static bool has_no_words(const char *text) {
    while (*text && !g_ascii_isalnum(*text)) {
        text++;
    }
    return *text == '\0';
}

static bool needs_prefix(const reserved_words *reserved, const char *words) {
    return *words == '\0' || g_regex_match(reserved->bare, words, 0, NULL);
}

/* Whether the words leave out so much of the name that other names would often share them. */
static bool is_lost_in_words(const char *name) {
    const char *value = strchr(name, '=');
    return !g_str_is_ascii(name) || has_no_words(value ? value : name);
}

static void spell(const reserved_words *reserved, named_constant *constant) {
    g_autofree char *words = identifier_words(constant->name);
    const char *prefix = constant->prefix;
    if (!prefix) {
        const char *kind = constant->kind == CONSTANT_PARAMETER ? "PARAMETER" : "SWITCH";
        prefix = needs_prefix(reserved, words) ? kind : "";
    }
    constant->identifier = g_strconcat(prefix, *prefix && *words ? "_" : "", words, NULL);
    if (is_lost_in_words(constant->name) ||
        g_regex_match(reserved->prefixed, constant->identifier, 0, NULL)) {
        identifier_add_hash(constant, 0);
    }
}

/* Returns whether there was any. */
static bool split_clashes(named_constant *constants, size_t count, unsigned round) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!g_hash_table_add(seen, constants[i].identifier)) {
            g_hash_table_add(shared, g_strdup(constants[i].identifier));
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (g_hash_table_contains(shared, constants[i].identifier)) {
            identifier_add_hash(&constants[i], round);
        }
    }
    return g_hash_table_size(shared) > 0;
}

void identifiers_separate(named_constant *constants, size_t count) {
    unsigned round = 1;
    while (split_clashes(constants, count, round)) {
        round++;
    }
}

void identifiers_assign(named_constant *constants, size_t count) {
    g_autoptr(GRegex) bare = g_regex_new(reserved_bare, 0, 0, NULL);
    g_autoptr(GRegex) prefixed = g_regex_new(reserved_prefixed, 0, 0, NULL);
    for (size_t i = 0; i < count; i++) {
        spell(&(reserved_words){bare, prefixed}, &constants[i]);
    }
    identifiers_separate(constants, count);
}
