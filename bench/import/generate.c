#include "generate.h"

#include "angelica/packer.h"

#include <string.h>

#define SOUND_FRAMES 22050
#define VISUAL_ELEMENTS 9
#define LINES_PER_ELEMENT 64

typedef struct generator {
    const char *folder;
    unsigned sounds;
    unsigned effects;
    packer *pack; /* NULL for loose files */
    GRand *random;
} generator;

static void save_loose(const char *folder, const char *name, const void *bytes, size_t length) {
    g_autofree char *path = g_strdelimit(g_build_filename(folder, name, NULL), "\\", '/');
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(parent, 0777);
    if (!g_file_set_contents_full(path, bytes, (gssize)length, 0, 0666, &error)) {
        g_error("%s", error->message);
    }
}

static void save(const generator *maker, const char *name, const void *bytes, size_t length) {
    if (maker->pack) {
        packer_add(maker->pack, name, bytes, length);
    } else {
        save_loose(maker->folder, name, bytes, length);
    }
}

static void save_text(const generator *maker, const char *name, const char *text) {
    g_autofree char *bytes = gbk_of(text);
    save(maker, name, bytes, strlen(bytes));
}

static char *sound_path(unsigned index) {
    return g_strdup_printf("Skill\\门派%u\\声音%u.wav", index / 100, index);
}

static char *effect_path(unsigned index) {
    return g_strdup_printf("人物\\技能%u\\效果%u.gfx", index / 100, index);
}

static void add_sound(const generator *maker, unsigned index) {
    /* 16-bit mono at 22,050 Hz. */
    static const uint8_t header[44] = "RIFF....WAVEfmt \x10\0\0\0\1\0\1\0\x22\x56\0\0\x44\xAC\0\0"
                                      "\2\0\x10\0data....";
    size_t length = sizeof header + 2 * SOUND_FRAMES;
    g_autofree uint8_t *bytes = g_malloc(length);
    memcpy(bytes, header, sizeof header);
    put_u32(bytes + 4, (uint32_t)length - 8);
    put_u32(bytes + 40, 2 * SOUND_FRAMES);
    for (size_t at = sizeof header; at < length; at += 4) {
        put_u32(bytes + at, g_rand_int(maker->random) & 0x03FF03FF);
    }
    g_autofree char *path = sound_path(index);
    g_autofree char *name = g_strconcat("sfx\\", path, NULL);
    save(maker, name, bytes, length);
}

static void append_visual_elements(GString *text) {
    for (int i = 0; i < VISUAL_ELEMENTS; i++) {
        g_string_append(text, "GFXELEMENTID: 123\r\nTexFile: 烟\\1.dds\r\n");
        for (int j = 0; j < LINES_PER_ELEMENT; j++) {
            g_string_append(text,
                            j % 4 ? "TexSpeed: 0.000000\r\n" : "Vec: 0.5000, 0.2500, 1.0\r\n");
        }
        g_string_append(text, "StartTime: 0\r\nKEYPOINTCOUNT: 0\r\n");
    }
}

/* Every effect has a sound of two alternatives, and one in four nests the next. */
static void add_effect(const generator *maker, unsigned index) {
    bool nests = index % 4 == 0;
    g_autofree char *first = sound_path(index % maker->sounds);
    g_autofree char *second = sound_path((index * 7 + 1) % maker->sounds);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "MOXTVersion: 103\r\nPlaySpeed: 1.0\r\nGFXELEMENTCOUNT: %d\r\n",
                    VISUAL_ELEMENTS + 1 + nests);
    append_visual_elements(text);
    g_string_append_printf(
        text,
        "GFXELEMENTID: 170\r\nPathNum: 2\r\nPath: %s\r\nPath: %s\r\n"
        "SoundVer: 1\r\nForce2D: 0\r\nIsLoop: 0\r\nVolume: 80\r\nMinDist: 5.0\r\n"
        "MaxDist: 25.0\r\nPath: \r\nStartTime: %u\r\nKEYPOINTCOUNT: 0\r\n",
        first, second, index % 3 * 50);
    if (nests) {
        g_autofree char *child = effect_path(index + 1);
        g_string_append_printf(
            text, "GFXELEMENTID: 200\r\nGfxPath: %s\r\nStartTime: 100\r\nKEYPOINTCOUNT: 0\r\n",
            child);
    }
    g_autofree char *path = effect_path(index);
    g_autofree char *name = g_strconcat("gfx\\", path, NULL);
    save_text(maker, name, text->str);
}

static void add_skill(const generator *maker, unsigned id) {
    g_autoptr(GString) text = g_string_new("Version: 5\r\n");
    for (unsigned stage = 0; stage < 3; stage++) {
        g_autofree char *path = effect_path((3 * id + stage) % maker->effects);
        g_string_append_printf(text, "Path: %s\r\nScale: 1.0\r\n", path);
    }
    g_autofree char *sgc = g_strdup_printf("gfx\\sgc\\技能%u.sgc", id);
    save_text(maker, sgc, text->str);
    g_string_printf(text, "Skill%uStub() {\r\n    effect = \"技能%u.sgc\";\r\n}\r\n", id, id);
    for (int i = 0; i < 60; i++) {
        g_string_append(text, "float GetPower(Skill *skill) const { return 1.5F; } // 威力\r\n");
    }
    g_autofree char *header = g_strdup_printf("skills\\skill%u.h", id);
    save_text(&(generator){.folder = maker->folder}, header, text->str);
}

static void add_table(const generator *maker, unsigned rows) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned id = 0; id < rows; id++) {
        g_autofree char *path = sound_path(id);
        g_string_append_printf(text, "%u\t\"SFX\\%s\"\r\n", id, path);
    }
    save_text(maker, "configs\\sound.txt", text->str);
}

void generate_client(const char *folder, unsigned scale, bool is_packed) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    packer pack = packer_begin();
    generator maker = {folder, CLIENT_SOUNDS * scale, CLIENT_EFFECTS * scale,
                       is_packed ? &pack : NULL, random};
    g_assert(maker.sounds > 0 && maker.effects > 0);
    add_table(&maker, CLIENT_ROWS * scale);
    for (unsigned i = 0; i < maker.sounds; i++) {
        add_sound(&maker, i);
    }
    for (unsigned i = 0; i < maker.effects; i++) {
        add_effect(&maker, i);
    }
    for (unsigned i = 0; i < CLIENT_SKILLS * scale; i++) {
        add_skill(&maker, i);
    }
    g_autoptr(GByteArray) archive = packer_finish(&pack);
    if (is_packed) {
        save_loose(folder, "game.pck", archive->data, archive->len);
    }
}
