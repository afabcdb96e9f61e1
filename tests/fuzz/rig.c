#include "fuzz/rig.h"

#include "base/hash.h"
#include "support/pulse.h"

#define PART_SEPARATOR "=====\n"

static char *read_corpus(const char *name) {
    g_autofree char *path = g_build_filename(CORPUS_FOLDER, name, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static sound low_rate_mono(sandbox *box, size_t frames) {
    sound audio = sound_noise(box, frames, 9);
    return (sound){audio.samples, frames, 1, 8000};
}

static void save_sounds(sandbox *box) {
    static const char *const names[] = {"b.wav",
                                        "steps/grass_1.wav",
                                        "steps/grass_2.wav",
                                        "steps/other_1.wav",
                                        "voice/en/hello.wav",
                                        "voice/de/hello.wav"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        sound_save(box, names[i], sound_noise(box, 40 + 8 * i, i));
    }
    sound_save_looped(box, "a.wav", sound_tone(box, 600, 441, 44100), 100, 500);
    sound_save(box, "long.wav", low_rate_mono(box, EAR_PAGE_FRAMES + 200));
    blob_save(box, "c.ogg", encode_vorbis(box, low_rate_mono(box, 400), 0, NULL));
    sandbox_write(box, "voice/en/hello.yaml", "cues: [{at: 0s, length: 5ms, data: Hello}]\n");
}

void rig_restore_project(fuzz_rig *rig) {
    sandbox_write(rig->box, "earshot.yaml", rig->project_text);
    sandbox_write(rig->box, "song.yaml", rig->timeline_text);
}

blob blob_of_bank(sandbox *box, const audio_bank *audio) {
    size_t bytes = audio->tables.header->table_bytes + audio->tables.header->media_bytes;
    blob bank = {sandbox_keep(box, g_malloc(bytes)), bytes};
    ear_reader reader = audio_reader(audio->file);
    assert_true(reader.read(reader.user, 0, bank.data, bytes));
    return bank;
}

static void build_project(fuzz_rig *rig) {
    g_autoptr(diagnostics) list = diagnostics_new();
    rig->audio = audio_open(rig->box->folder, list, NULL, NULL);
    g_autofree char *messages = diagnostics_text(list);
    assert_string_equal(rig->audio ? "" : messages, "");
    rig->bank = blob_of_bank(rig->box, rig->audio);
}

int rig_set_up(void **state) {
    if (sandbox_set_up(state) != 0) {
        return -1;
    }
    fuzz_rig *rig = g_new0(fuzz_rig, 1);
    rig->outer = *state;
    *state = rig;
    pulse_isolate(rig->outer);
    rig->box = g_new(sandbox, 1);
    *rig->box = (sandbox){g_build_filename(rig->outer->folder, "1/2/3/4/project", NULL),
                          g_ptr_array_new_with_free_func(g_free)};
    rig->project_text = read_corpus("project/everything.yaml");
    rig->timeline_text = read_corpus("timeline/song.yaml");
    save_sounds(rig->box);
    rig_restore_project(rig);
    build_project(rig);
    return 0;
}

int rig_tear_down(void **state) {
    g_autofree fuzz_rig *rig = *state;
    audio_free(rig->audio);
    g_free(rig->project_text);
    g_free(rig->timeline_text);
    sandbox_tear_down(&(void *){rig->box});
    return sandbox_tear_down(&(void *){rig->outer});
}

void rig_write_parts(fuzz_rig *rig, blob input, const char *const *names) {
    const size_t separator_bytes = strlen(PART_SEPARATOR);
    for (size_t start = 0; *names; names++) {
        size_t end = start;
        while (end < input.bytes && !g_str_has_prefix((char *)input.data + end, PART_SEPARATOR)) {
            end++;
        }
        sandbox_write_bytes(rig->box, *names, input.data + start, end - start);
        start = MIN(end + separator_bytes, input.bytes);
    }
}

bool expect_verdict(bool is_accepted, const diagnostics *list) {
    g_autofree char *messages = diagnostics_text(list);
    if (is_accepted != (diagnostics_error_count(list) == 0) ||
        !g_utf8_validate(messages, -1, NULL) ||
        g_str_has_suffix(messages, "a fault in Earshot\n")) {
        fail_msg("it was %s with:\n%s", is_accepted ? "accepted" : "refused", messages);
    }
    return is_accepted;
}

static bool read_blob(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    const blob *from = user;
    return offset_bytes <= from->bytes && bytes <= from->bytes - offset_bytes &&
           memcpy(into, from->data + offset_bytes, bytes);
}

ear_reader blob_reader(blob *bank) {
    return (ear_reader){bank, read_blob};
}

static void reseal_chunks(blob bank, const ear_bank_header *header, ear_bank_table table) {
    uint64_t media_bytes = bank.bytes - header->table_bytes;
    ear_bank_chunk chunk;
    for (uint64_t i = 0, at = table.offset_bytes;
         i < table.count && at + sizeof chunk <= header->table_bytes; i++, at += sizeof chunk) {
        memcpy(&chunk, bank.data + at, sizeof chunk);
        if (chunk.offset_bytes <= media_bytes && chunk.bytes <= media_bytes - chunk.offset_bytes) {
            chunk.checksum =
                ear_checksum(bank.data + header->table_bytes + chunk.offset_bytes, chunk.bytes);
            memcpy(bank.data + at, &chunk, sizeof chunk);
        }
    }
}

void reseal_bank(blob bank) {
    ear_bank_header header = {0};
    memcpy(&header, bank.data, MIN(bank.bytes, sizeof header));
    if (header.table_bytes < sizeof header || header.table_bytes > bank.bytes) {
        return;
    }
    reseal_chunks(bank, &header, header.pages);
    reseal_chunks(bank, &header, header.setups);
    size_t skipped = offsetof(ear_bank_header, version);
    uint64_t checksum = ear_checksum(bank.data + skipped, header.table_bytes - skipped);
    memcpy(bank.data + offsetof(ear_bank_header, checksum), &checksum, sizeof checksum);
}
