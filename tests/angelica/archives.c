#include "angelica/client.h"
#include "import/angelica/client.h"

#define SCENE "0s play 160; 1s play skill.1.hit; 2s end"
#define BOTH_PLAY "0:Skill/虎.wav 48000:Skill/虎.wav"

static void pack_text(sandbox *box, packer *pack, const char *name, const char *text) {
    const char *bytes = game_bytes(box, text);
    packer_add(pack, name, bytes, strlen(bytes));
}

static void pack_audio(sandbox *box, packer *pack, const char *name) {
    size_t length = 0;
    sound_save(box, "packed.wav", sound_noise(box, 4800, 1));
    const char *bytes = sandbox_read(box, "packed.wav", &length);
    packer_add(pack, name, bytes, length);
}

static GByteArray *pack_game(sandbox *box, packer pack) {
    pack_audio(box, &pack, "SFX\\Skill\\虎.wav");
    pack_text(box, &pack, "configs\\sound.txt", "160\t\"sfx\\skill\\虎.wav\"\n");
    pack_text(box, &pack, "gfx\\sgc\\1.sgc", "Path:\nPath:\nPath: 击.gfx\n");
    pack_text(box, &pack, "gfx\\击.gfx",
              effect_text(box, 1, sound_element(box, "skill\\虎.wav", FLAT, 0)));
    put_text(box, "src/skill1.h", "effect = \"1.sgc\";");
    return packer_finish(&pack);
}

static void save(sandbox *box, const char *name, const GByteArray *bytes) {
    sandbox_write_bytes(box, text_of(box, "client/element/%s", name), bytes->data, bytes->len);
}

static void expect_game(sandbox *box, packer pack) {
    g_autoptr(GByteArray) bytes = pack_game(box, pack);
    save(box, "game.pck", bytes);
    assert_contains(import(box, "--client client --prune"), "No problems");
    assert_string_equal(starts(box, SCENE), BOTH_PLAY);
}

static void records_may_be_packed_or_plain_and_of_either_size(void **state) {
    for (size_t i = 0; i < 4; i++) {
        packer pack = packer_begin();
        pack.packs_records = i & 1;
        pack.record_bytes = i & 2 ? 272 : 276;
        expect_game(*state, pack);
    }
}

static void other_keys_are_recovered(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < 4; i++) {
        packer pack = packer_begin();
        pack.keys[0] = i > 0 ? g_rand_int(random) : pack.keys[0];
        pack.keys[1] = g_rand_int(random);
        pack.packs_records = i < 3;
        expect_game(*state, pack);
    }
}

static void an_archive_goes_on_in_pkx_files(void **state) {
    g_autoptr(GByteArray) bytes = pack_game(*state, packer_begin());
    sandbox_write_bytes(*state, "client/game.pck", bytes->data, 1000);
    assert_contains(import(*state, "--client client"), "lacks its .pkx");
    sandbox_write_bytes(*state, "client/GAME.PKX", bytes->data + 1000, bytes->len - 1100);
    sandbox_write_bytes(*state, "client/game.pkx1", bytes->data + bytes->len - 100, 100);
    assert_contains(import(*state, "--client client"), "No problems");
    assert_string_equal(starts(*state, SCENE), BOTH_PLAY);
}

static void a_loose_file_wins_over_a_member(void **state) {
    g_autoptr(GByteArray) bytes = pack_game(*state, packer_begin());
    save(*state, "game.pck", bytes);
    sound loose =
        sound_save(*state, "client/element/sfx/SKILL/虎.WAV", sound_noise(*state, 480, 9));
    import(*state, "--client client");
    assert_sound_equal(sound_part(play(*state, SCENE).audio, 0, 480), loose);
}

static void members_that_lie_or_escape_are_left_out(void **state) {
    packer pack = packer_begin();
    pack_audio(*state, &pack, "sfx\\..\\..\\up.wav");
    pack_audio(*state, &pack, "C:\\sfx\\drive.wav");
    pack_audio(*state, &pack, "sfx\\a.wav");
    pack_audio(*state, &pack, "sfx\\a.wav\\b.wav");
    packer_add_entry(&pack, "sfx\\far.wav", UINT32_MAX, 100, 100);
    packer_add_entry(&pack, "sfx\\huge.wav", 12, UINT32_MAX, 100);
    packer_add_entry(&pack, "sfx\\wrong.wav", 12, 5000, 100);
    g_autoptr(GByteArray) bytes = packer_finish(&pack);
    save(*state, "sfx.pck", bytes);
    put_text(*state, "sound.txt", "1 far.wav\n2 huge.wav\n3 wrong.wav\n4 a.wav\n5 a.wav\\b.wav\n");
    const char *said = import(*state, "--client client");
    assert_string_equal(problem_kinds(*state), "outside outside unreadable unreadable unreadable");
    assert_contains(said, "100 bytes cannot unpack to 4294967295");
    assert_contains(said, "beyond the end of its archive");
    assert_string_equal(starts(*state, "0s play 4; 1s play 5; 2s end"),
                        "0:a.wav 48000:audio-2/a.wav/b.wav");
}

static void a_bad_archive_is_one_problem(void **state) {
    static const struct {
        size_t from_end;
        uint32_t value;
        const char *message;
    } damages[] = {
        {4, 0x20003, "but says 0x20003"},
        {8, UINT32_MAX, "it claims 4294967295 members"},
        {8, 9, "4 of 9 entries could be read"},
        {PACK_FOOT_BYTES - 8, 0, "no keys make sense"},
        {PACK_FOOT_BYTES - 12, 0x80000000, "it is encrypted"},
        {PACK_FOOT_BYTES + 4, 0, "3 of 4 entries could be read"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_autoptr(GByteArray) bytes = pack_game(*state, packer_begin());
        put_u32(bytes->data + bytes->len - damages[i].from_end, damages[i].value);
        save(*state, "game.pck", bytes);
        assert_contains(import(*state, "--client client"), damages[i].message);
        assert_int_equal(count_in(problem_kinds(*state), "unreadable"), 1);
    }
}

/* Returns how many members could be read. */
static size_t read_every_member(sandbox *box) {
    g_autoptr(game_files) game = game_files_new();
    const file_tree *client = client_open(game, sandbox_path(box, "client"));
    size_t count = 0;
    for (guint i = 0; i < client->files->len; i++) {
        const tree_file *file = client->files->pdata[i];
        g_autoptr(GBytes) bytes = file->archive ? game_read(game, file, (text_place){0}) : NULL;
        count += bytes != NULL;
    }
    return count;
}

static void damage_to_any_byte_of_the_directory_is_survived(void **state) {
    g_autoptr(GByteArray) bytes = pack_game(*state, packer_begin());
    const char *path = sandbox_path(*state, "client/game.pck");
    size_t harmful = 0;
    for (size_t at = bytes->len - 600; at < bytes->len; at++) {
        bytes->data[at] ^= 0x81;
        assert_true(g_file_set_contents_full(path, (char *)bytes->data, bytes->len, 0, 0666, NULL));
        harmful += read_every_member(*state) < 4;
        bytes->data[at] ^= 0x81;
    }
    assert_in_range(harmful, 200, 400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(records_may_be_packed_or_plain_and_of_either_size),
        SANDBOX_TEST(other_keys_are_recovered),
        SANDBOX_TEST(an_archive_goes_on_in_pkx_files),
        SANDBOX_TEST(a_loose_file_wins_over_a_member),
        SANDBOX_TEST(members_that_lie_or_escape_are_left_out),
        SANDBOX_TEST(a_bad_archive_is_one_problem),
        SANDBOX_TEST(damage_to_any_byte_of_the_directory_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
