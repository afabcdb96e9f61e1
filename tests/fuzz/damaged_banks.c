/* No damage to a bank goes unnoticed, and none is heard. */
#include "base/hash.h"
#include "base/memory.h"
#include "fuzz/exercise.h"

enum {
    PLAYED_FRAMES = 512
};

/* A small bank with each kind of media: Vorbis, PCM in memory, and a stream. */
#define MEDIA_PROJECT                                                                              \
    "settings: {voices: 4, instances: 4}\n"                                                        \
    "events: {all: {layers: [c.ogg, b.wav, {file: long.wav, stream: true, from: 1.02s}]}}\n"

typedef struct outcome {
    uint64_t sound;
    bool is_reported;
} outcome;

static ear_result open_bank(blob bytes) {
    ear_reader reader = blob_reader(&bytes);
    ear_allocator allocator = ear_system_allocator();
    ear_bank bank;
    ear_result result = ear_bank_open(&bank, &reader, &allocator);
    ear_bank_close(&bank, &allocator);
    return result;
}

static void any_changed_byte_of_the_tables_is_refused(void **state) {
    fuzz_rig *rig = *state;
    blob bank = blob_of_bank(rig->box, rig->audio);
    assert_int_equal(open_bank(bank), EAR_OK);
    for (size_t at = 0; at < rig->audio->tables.header->table_bytes; at++) {
        const uint8_t masks[] = {(uint8_t)(1U << at % 8), 0xFF};
        for (size_t i = 0; i < sizeof masks; i++) {
            bank.data[at] ^= masks[i];
            assert_int_not_equal(open_bank(bank), EAR_OK);
            bank.data[at] ^= masks[i];
        }
    }
}

static void a_bank_cut_short_anywhere_is_refused(void **state) {
    fuzz_rig *rig = *state;
    for (size_t length = 0; length < rig->bank.bytes; length++) {
        assert_int_not_equal(open_bank((blob){rig->bank.data, length}), EAR_OK);
    }
}

static outcome play_all(blob bank) {
    ear_config config = exercise_config(blob_reader(&bank));
    ear_engine *engine = NULL;
    assert_int_equal(ear_create(&config, &engine), EAR_OK);
    ear_play(engine, ear_id_of("all"), EAR_GLOBAL);
    ear_update(engine);
    float samples[2 * PLAYED_FRAMES];
    ear_pull(engine, samples, PLAYED_FRAMES);
    outcome result = {ear_checksum(samples, sizeof samples), false};
    for (ear_notice notice; ear_poll(engine, &notice);) {
        result.is_reported |= notice.reason == EAR_REASON_DAMAGED && notice.file;
    }
    ear_destroy(engine);
    return result;
}

/* Every byte is under a checksum that shows its change. The engine is tried at each chunk's ends
 * and middle: it reports the file, and sounds the same whichever byte it was. */
static void any_changed_byte_of_the_media_is_reported_and_never_heard(void **state) {
    fuzz_rig *rig = *state;
    sandbox_write(rig->box, "earshot.yaml", MEDIA_PROJECT);
    g_autoptr(diagnostics) list = diagnostics_new();
    g_autoptr(audio_bank) audio = audio_open(rig->box->folder, list, NULL, NULL);
    assert_non_null(audio);
    const ear_bank_header *header = audio->tables.header;
    blob bank = blob_of_bank(rig->box, audio);
    outcome whole = play_all(bank);
    assert_false(whole.is_reported);
    uint64_t covered_bytes = 0;
    for (uint32_t i = 0; i <= header->pages.count; i++) {
        ear_bank_chunk chunk = i == 0 ? audio->tables.setups[0] : audio->tables.pages[i - 1];
        uint8_t *bytes = bank.data + header->table_bytes + chunk.offset_bytes;
        outcome first = whole;
        for (uint32_t at = 0; at < chunk.bytes; at++) {
            bytes[at] ^= (uint8_t)(1U << at % 8);
            assert_int_not_equal(ear_checksum(bytes, chunk.bytes), chunk.checksum);
            if (at == 0 || at == chunk.bytes / 2 || at == chunk.bytes - 1) {
                outcome damaged = play_all(bank);
                first = at == 0 ? damaged : first;
                assert_true(damaged.is_reported);
                assert_int_equal(damaged.sound, first.sound);
            }
            bytes[at] ^= (uint8_t)(1U << at % 8);
        }
        covered_bytes += chunk.bytes;
    }
    assert_int_equal(covered_bytes, header->media_bytes);
}

static void expect_refusal_with(fuzz_rig *rig, const void *field, uint32_t value) {
    g_autofree uint8_t *copy = g_memdup2(rig->bank.data, rig->bank.bytes);
    blob bank = {copy, rig->bank.bytes};
    size_t at = (size_t)((const char *)field - (const char *)rig->audio->tables.header);
    memcpy(bank.data + at, &value, sizeof value);
    reseal_bank(bank);
    if (open_bank(bank) != EAR_ERROR_DAMAGED) {
        fail_msg("it opens with %u at byte %zu", value, at);
    }
}

static void a_table_in_the_wrong_place_is_refused_despite_its_checksum(void **state) {
    fuzz_rig *rig = *state;
    const ear_bank_header *header = rig->audio->tables.header;
#define TABLE_OF(name, type) &header->name,
    const ear_bank_table *const tables[] = {EAR_BANK_TABLES(TABLE_OF)};
#undef TABLE_OF
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        static const uint32_t shifts[] = {1, 8, UINT32_MAX - 7, 1U << 20, 1U << 31};
        for (size_t k = 0; k < G_N_ELEMENTS(shifts); k++) {
            expect_refusal_with(rig, &tables[i]->offset_bytes, tables[i]->offset_bytes + shifts[k]);
            expect_refusal_with(rig, &tables[i]->count, tables[i]->count + MAX(shifts[k], 8));
        }
    }
    expect_refusal_with(rig, &header->table_bytes, header->table_bytes - 8);
    expect_refusal_with(rig, &header->media_bytes, (uint32_t)header->media_bytes - 1);
}

static void expect_refusals(fuzz_rig *rig, const void *first, size_t record_bytes, uint32_t count,
                            uint32_t value) {
    assert_true(count > 0);
    for (uint32_t i = 0; i < count; i++) {
        expect_refusal_with(rig, (const char *)first + i * record_bytes, value);
        expect_refusal_with(rig, (const char *)first + i * record_bytes, 1U << 31);
    }
}

/* In each record of the table in turn, `field` is given an index past the end of `target`. */
#define REFUSE_PAST(table, field, target)                                                          \
    expect_refusals(rig, &bank->table->field, sizeof *bank->table, header->table.count,            \
                    header->target.count + 1)

static void a_bad_index_in_the_names_or_the_mix_is_refused_despite_its_checksum(void **state) {
    fuzz_rig *rig = *state;
    const ear_bank *bank = &rig->audio->tables;
    const ear_bank_header *header = bank->header;
    REFUSE_PAST(names, index, text);
    REFUSE_PAST(switches, name, text);
    REFUSE_PAST(switches, default_value, values);
    REFUSE_PAST(switches, values.first, values);
    REFUSE_PAST(values, name, text);
    REFUSE_PAST(values, owner, switches);
    REFUSE_PAST(values, leaves.first, indices);
    REFUSE_PAST(parameters, name, text);
    REFUSE_PAST(curves, parameter, parameters);
    REFUSE_PAST(curves, points.first, points);
    REFUSE_PAST(buses, name, text);
    REFUSE_PAST(buses, parent, buses);
    REFUSE_PAST(buses, curves.first, curves);
    REFUSE_PAST(buses, sends.first, sends);
    REFUSE_PAST(buses, ducks.first, ducks);
    REFUSE_PAST(buses, effects.first, effects);
    REFUSE_PAST(sends, bus, buses);
    REFUSE_PAST(ducks, by_bus, buses);
    REFUSE_PAST(effects, name, text);
    REFUSE_PAST(effects, settings.first, effect_settings);
    REFUSE_PAST(effect_settings, name, text);
    REFUSE_PAST(snapshots, name, text);
    REFUSE_PAST(snapshots, changes.first, bus_changes);
    REFUSE_PAST(bus_changes, bus, buses);
    REFUSE_PAST(patterns, text, text);
    REFUSE_PAST(patterns, event, events);
    REFUSE_PAST(commands, bus, buses);
}

static void a_bad_index_in_the_events_or_the_media_is_refused_despite_its_checksum(void **state) {
    fuzz_rig *rig = *state;
    const ear_bank *bank = &rig->audio->tables;
    const ear_bank_header *header = bank->header;
    REFUSE_PAST(extras, curves.first, curves);
    REFUSE_PAST(extras, commands.first, commands);
    REFUSE_PAST(extras, transitions.first, transitions);
    REFUSE_PAST(extras, timeline, timelines);
    REFUSE_PAST(transitions, from, values);
    REFUSE_PAST(transitions, to, values);
    REFUSE_PAST(transitions, via, nodes);
    REFUSE_PAST(timelines, path, text);
    REFUSE_PAST(timelines, tempos.first, tempos);
    REFUSE_PAST(timelines, cues.first, cues);
    REFUSE_PAST(timelines, ends.first, indices);
    REFUSE_PAST(cues, key, text);
    REFUSE_PAST(cues, data, text);
    REFUSE_PAST(groups, name, text);
    REFUSE_PAST(groups, events.first, indices);
    REFUSE_PAST(groups, values.first, indices);
    REFUSE_PAST(events, name, text);
    REFUSE_PAST(events, root, nodes);
    REFUSE_PAST(events, leaves.first, leaves);
    REFUSE_PAST(events, played.first, indices);
    REFUSE_PAST(leaves, event, events);
    REFUSE_PAST(leaves, values.first, indices);
    REFUSE_PAST(leaves, files.first, indices);
    REFUSE_PAST(nodes, bus, buses);
    REFUSE_PAST(nodes, children.first, links);
    REFUSE_PAST(nodes, extra, extras);
    REFUSE_PAST(links, node, nodes);
    REFUSE_PAST(clips, file, files);
    REFUSE_PAST(files, path, text);
    REFUSE_PAST(files, setup, setups);
    REFUSE_PAST(files, first_page, pages);
    REFUSE_PAST(files, heads.first, heads);
    expect_refusal_with(rig, &bank->pages[0].offset_bytes, (uint32_t)header->media_bytes);
    expect_refusal_with(rig, &bank->setups[0].bytes, (uint32_t)header->media_bytes + 1);
    expect_refusal_with(rig, &bank->switches[1].values.first, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changed_byte_of_the_tables_is_refused),
        cmocka_unit_test(a_bank_cut_short_anywhere_is_refused),
        cmocka_unit_test(any_changed_byte_of_the_media_is_reported_and_never_heard),
        cmocka_unit_test(a_table_in_the_wrong_place_is_refused_despite_its_checksum),
        cmocka_unit_test(a_bad_index_in_the_names_or_the_mix_is_refused_despite_its_checksum),
        cmocka_unit_test(a_bad_index_in_the_events_or_the_media_is_refused_despite_its_checksum),
    };
    return cmocka_run_group_tests(tests, rig_set_up, rig_tear_down);
}
