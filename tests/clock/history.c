#include "engine/clock/history.h"
#include "support/sandbox.h"

#define SLOTS 10000

typedef struct rig {
    ear_arena arena;
    ear_history history;
    bool is_early;
} rig;

static int set_up(void **state) {
    rig *r = g_new0(rig, 1);
    r->arena.allocator = ear_system_allocator();
    ear_history_init(&r->history, &r->arena, SLOTS);
    *state = r;
    return 0;
}

static int tear_down(void **state) {
    g_autofree rig *r = *state;
    ear_arena_free(&r->arena);
    return 0;
}

static void add(rig *r, uint64_t play, int64_t frame, ear_play_status status) {
    ear_history_add(&r->history,
                    &(ear_clock_record){.instance = {play}, .frame = frame, .status = status});
}

/* The frame of the record in force, or -1. */
static int64_t found(rig *r, uint64_t play, double frame) {
    const ear_clock_record *record =
        ear_history_find(&r->history, (ear_instance){play}, frame, &r->is_early);
    return record ? record->frame : -1;
}

static void a_play_can_be_read_after_its_slot_has_gone_to_another(void **state) {
    rig *r = *state;
    add(r, ear_handle(3, 1), 100, EAR_STATUS_PLAYING);
    add(r, ear_handle(3, 1), 200, EAR_STATUS_GONE);
    add(r, ear_handle(3, 2), 210, EAR_STATUS_PLAYING);
    assert_int_equal(found(r, ear_handle(3, 1), 199.5), 100);
    assert_int_equal(found(r, ear_handle(3, 1), 300), 200);
    assert_int_equal(found(r, ear_handle(3, 2), 150), 210);
    assert_true(r->is_early);
    assert_int_equal(found(r, ear_handle(3, 3), 300), -1);
    assert_int_equal(found(r, ear_handle(SLOTS, 1), 300), -1);
    assert_int_equal(found(r, 0, 300), -1);
}

static void a_record_that_comes_after_the_end_does_not_revive_a_play(void **state) {
    rig *r = *state;
    add(r, ear_handle(0, 1), 200, EAR_STATUS_GONE);
    add(r, ear_handle(0, 1), 100, EAR_STATUS_PLAYING);
    add(r, ear_handle(0, 2), 300, EAR_STATUS_PLAYING);
    add(r, ear_handle(0, 1), 150, EAR_STATUS_PLAYING);
    assert_int_equal(found(r, ear_handle(0, 1), 400), 200);
}

static void steady_plays_outlast_any_number_of_records_from_one_that_glides(void **state) {
    rig *r = *state;
    for (uint32_t slot = 1; slot < SLOTS; slot++) {
        add(r, ear_handle(slot, 1), slot, EAR_STATUS_PLAYING);
    }
    for (int64_t step = 0; step < 100000; step++) {
        add(r, ear_handle(0, 1), step * 256, EAR_STATUS_PLAYING);
    }
    for (uint32_t slot = 1; slot < SLOTS; slot++) {
        assert_int_equal(found(r, ear_handle(slot, 1), 1e6), slot);
    }
    assert_int_equal(found(r, ear_handle(0, 1), 99000 * 256 + 10), 99000 * 256);

    /* Beyond the window, the oldest line reaches back. */
    assert_true(found(r, ear_handle(0, 1), 1000) > 1000);
    assert_false(r->is_early);
}

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_play_can_be_read_after_its_slot_has_gone_to_another),
        RIG_TEST(a_record_that_comes_after_the_end_does_not_revive_a_play),
        RIG_TEST(steady_plays_outlast_any_number_of_records_from_one_that_glides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
