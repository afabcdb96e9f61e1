/* Each test spoils one field at a time in a bank that has a record of every kind. */
#include "bank/validate.h"
#include "base/memory.h"
#include "cook/cooking.h"

#include <math.h>
#include <string.h>

/* A view through which the test may write. */
typedef struct open_tables {
    const ear_bank *bank;
#define DECLARE_TABLE(name, type) type *name;
    EAR_BANK_TABLES(DECLARE_TABLE)
#undef DECLARE_TABLE
} open_tables;

static open_tables cook_everything(sandbox *box) {
    save_clips(box, "a.wav b.wav");
    sandbox_write(box, "en.yaml",
                  "tempo: [{at: 0s, bpm: 120}, {at: 1bar, bpm: 90}]\n"
                  "cues: [{at: 1s, length: 3s}, {at: 2s, length: 1s}]\n");
    const ear_bank *bank =
        &cook_yaml(box,
                   "languages: [en, de]\n"
                   "switches: {s: [a, b]}\n"
                   "parameters: {p: {range: [0, 1]}}\n"
                   "buses:\n"
                   "  hall: {effects: [reverb], volume: {p: {0: off, 1: 0dB}}}\n"
                   "  world: {send: {hall: -6dB}, duck: {by: hall}}\n"
                   "snapshots: {menu: {hall: {volume: -6dB}}}\n"
                   "signals: {'ui.*': song}\n"
                   "events:\n"
                   "  song: {file: a.wav, timeline: '{language}.yaml', length: 2s, loop: true}\n"
                   "  score: {file: '{s}.wav', transitions: [{to: b, via: a.wav}]}\n"
                   "  birds: {scatter: [a.wav], every: 1s, distance: [1m, 9m]}\n"
                   "  act: {do: [play song, set s=a, set p=1, load song, volume hall 0.5]}\n")
             ->bank;
    open_tables tables = {.bank = bank};
#define OPEN_TABLE(name, type) tables.name = (void *)bank->name;
    EAR_BANK_TABLES(OPEN_TABLE)
#undef OPEN_TABLE
    return tables;
}

static ear_result validate(const ear_bank *bank) {
    ear_allocator allocator = ear_system_allocator();
    ear_bank copy = *bank;
    return ear_bank_validate(&copy, &allocator);
}

#define assert_refused(field, value)                                                               \
    do {                                                                                           \
        char saved[sizeof(field)];                                                                 \
        memcpy(saved, &(field), sizeof saved);                                                     \
        (field) = (value);                                                                         \
        assert_int_equal(validate(all.bank), EAR_ERROR_DAMAGED);                                   \
        memcpy(&(field), saved, sizeof saved);                                                     \
        assert_int_equal(validate(all.bank), EAR_OK);                                              \
    } while (0)

static void a_faulty_mix_is_refused(void **state) {
    open_tables all = cook_everything(*state);
    assert_refused(all.settings->occlusion_db, NAN);
    assert_refused(all.parameters[1].default_value, 2);
    assert_refused(all.points[1].x, 0);
    assert_refused(all.points[1].y, INFINITY);
    assert_refused(all.curves[0].parameter, EAR_DISTANCE_PARAMETER);
    assert_refused(all.curves[0].target, EAR_CURVE_TARGET_COUNT);
    assert_refused(all.curves[0].points.count, 0);
    assert_refused(all.buses[1].lowpass_octaves, 15);
    assert_refused(all.sends[0].bus, 2);
    assert_refused(all.ducks[0].attack_ticks, -1);
    assert_refused(all.effects[0].kind, 99);
    assert_refused(all.effects[0].settings.count, 1);
    assert_refused(all.effect_settings[0].value, 1e9F);
    assert_refused(all.bus_changes[0].bus, 3);
    assert_refused(all.snapshots[0].changes.count, 2);
    assert_refused(all.patterns[0].event, 4);
}

static void a_faulty_timeline_is_refused(void **state) {
    open_tables all = cook_everything(*state);
    assert_refused(all.tempos[1].beat_frames, 19);
    assert_refused(all.tempos[1].beats_per_bar, 0);
    assert_refused(all.tempos[1].beats_per_bar, 256);
    assert_refused(all.tempos[1].at_ticks, 0);
    assert_refused(all.tempos[1].beat, 1000);
    assert_refused(all.tempos[0].beat, NAN);
    assert_refused(all.cues[1].at_ticks, 0);
    assert_refused(all.cues[1].reach_ticks, 0);
    assert_refused(all.cues[0].length_ticks, -2);
    assert_refused(all.cues[0].index, 2);
    assert_refused(all.cues[0].key, EAR_NONE);
    assert_refused(all.indices[all.timelines[0].ends.first], 0);
    assert_refused(all.timelines[0].ends.count, 1);
    assert_refused(all.timelines[0].cues.first, EAR_NONE);
}

static void a_faulty_command_is_refused(void **state) {
    open_tables all = cook_everything(*state);
    assert_refused(all.commands[0].type, EAR_COMMAND_MOVE);
    assert_refused(all.commands[0].subject, EAR_NONE);
    assert_refused(all.commands[0].flags, EAR_BANK_FLAGS + 1);
    assert_refused(all.commands[0].sync, EAR_SYNC_END);
    assert_refused(all.commands[0].fade_frames, -2);
    assert_refused(all.commands[0].pitch_st, NAN);
    assert_refused(all.commands[1].value, 0);
    assert_refused(all.commands[2].subject, EAR_DISTANCE_PARAMETER);
    assert_refused(all.commands[3].subject, 99);
    assert_refused(all.commands[4].bus, EAR_NONE);
    assert_refused(all.commands[4].number, -1);
}

static void a_faulty_node_or_event_is_refused(void **state) {
    open_tables all = cook_everything(*state);
    ear_bank_node *loop = (ear_bank_node *)root_of(all.bank, "song");
    ear_bank_node *item = (ear_bank_node *)child_of(all.bank, loop, 0);
    ear_bank_node *scatter = (ear_bank_node *)root_of(all.bank, "birds");
    ear_bank_event *birds = (ear_bank_event *)event_named(all.bank, "birds");
    assert_refused(loop->children.count, 0);
    assert_refused(item->children.count, 2);
    assert_refused(item->extra, EAR_NONE);
    assert_refused(all.extras[item->extra].timeline, 1);
    assert_refused(all.extras[0].pickup_ticks, 1);
    assert_refused(scatter->length.low, 1);
    assert_refused(scatter->plays, 2);
    assert_refused(all.transitions[0].via, event_named(all.bank, "score")->root);
    assert_refused(all.transitions[0].to, 0);
    assert_refused(all.transitions[0].sync, EAR_SYNC_DEFAULT);
    assert_refused(all.transitions[1].from, EAR_OTHER_VALUE);
    assert_refused(birds->near_m, 9);
    assert_refused(birds->priority, 101);
    assert_refused(birds->cone.outside_cosine, 0);
    assert_refused(birds->limit.steal, 3);
    assert_refused(all.indices[event_named(all.bank, "act")->played.first], 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_faulty_mix_is_refused),
        SANDBOX_TEST(a_faulty_timeline_is_refused),
        SANDBOX_TEST(a_faulty_command_is_refused),
        SANDBOX_TEST(a_faulty_node_or_event_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
