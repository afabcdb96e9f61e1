/* The heap, ring, queue, pool, lists and arena. */
#include "base/heap.h"
#include "base/list.h"
#include "base/pool.h"
#include "base/queue.h"
#include "base/random.h"
#include "base/ring.h"
#include "support/unit.h"

#define ITEMS 40

static ear_arena new_arena(void) {
    return (ear_arena){.allocator = ear_system_allocator()};
}

static void a_heap_gives_the_least_key_and_of_those_the_first_set(void **state) {
    (void)state;
    ear_arena arena = new_arena();
    ear_heap heap;
    ear_heap_init(&heap, &arena, ITEMS);
    int64_t keys[ITEMS];
    uint64_t turns[ITEMS] = {0};
    for (size_t i = 0; i < ITEMS; i++) {
        keys[i] = INT64_MAX;
    }
    for (uint64_t turn = 0; turn < 20000; turn++) {
        uint32_t item = ear_random_below(turn, 0, ITEMS);
        int64_t key = (int64_t)ear_random_below(turn, 1, 12) - 4;
        if (key > 4) {
            ear_heap_remove(&heap, item);
            key = INT64_MAX;
        } else if (keys[item] != INT64_MAX && ear_random_below(turn, 2, 2) == 0) {
            ear_heap_set_loosely(&heap, item, key);
        } else {
            ear_heap_set(&heap, item, key);
        }
        turns[item] = keys[item] == key ? turns[item] : turn;
        keys[item] = key;
        uint32_t least = 0;
        for (uint32_t i = 0; i < ITEMS; i++) {
            assert_int_equal(ear_heap_key(&heap, i), keys[i]);
            if (keys[i] < keys[least] || (keys[i] == keys[least] && turns[i] < turns[least])) {
                least = i;
            }
        }
        if (!heap.is_loose || turn % 8 == 0) {
            ear_heap_put_in_order(&heap);
            assert_int_equal(ear_heap_least_key(&heap), keys[least]);
            assert_true(heap.count == 0 || ear_heap_least(&heap) == least);
        }
    }
    ear_arena_free(&arena);
}

static void a_ring_shows_only_what_is_published_even_as_its_counts_wrap(void **state) {
    (void)state;
    ear_arena arena = new_arena();
    ear_ring ring;
    ear_ring_init(&ring, &arena, 5, sizeof(uint32_t));
    ring.written = UINT32_MAX - 20;
    ring.published = ring.written;
    ring.taken = ring.written;
    for (uint32_t batch = 1; batch <= 8; batch++) {
        for (uint32_t i = 0; i < batch; i++) {
            ear_ring_write(&ring, &(uint32_t){batch * 10 + i});
        }
        assert_int_equal(ear_ring_room(&ring), 8 - batch);
        assert_int_equal(ear_ring_ready(&ring), 0);
        ear_ring_publish(&ring);
        assert_int_equal(ear_ring_ready(&ring), batch);
        for (uint32_t i = 0, record = 0; i < batch; i++) {
            ear_ring_take(&ring, &record);
            assert_int_equal(record, batch * 10 + i);
        }
    }
    ear_arena_free(&arena);
}

static void a_queue_keeps_its_order_as_it_grows(void **state) {
    (void)state;
    ear_allocator allocator = ear_system_allocator();
    ear_queue queue = {.record_bytes = sizeof(int)};
    int popped = 0;
    for (int i = 0; i < 3000; i++) {
        assert_true(ear_queue_reserve(&queue, &allocator));
        ear_queue_push(&queue, &i);
        if (i % 3 == 0) {
            assert_int_equal(*(int *)ear_queue_pop(&queue), popped++);
        }
    }
    assert_int_equal(queue.count, 2000);
    assert_int_equal(*(int *)ear_queue_at(&queue, 1999), 2999);
    ear_queue_free(&queue, &allocator);
}

static void a_pool_runs_out_and_reuses_the_latest_return(void **state) {
    (void)state;
    ear_arena arena = new_arena();
    ear_pool pool;
    ear_pool_init(&pool, &arena, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(ear_pool_take(&pool), i);
    }
    assert_int_equal(ear_pool_take(&pool), EAR_NONE);
    ear_pool_return(&pool, 2);
    ear_pool_return(&pool, 0);
    assert_int_equal(ear_pool_used(&pool), 1);
    assert_int_equal(ear_pool_take(&pool), 0);
    ear_arena_free(&arena);
}

static void a_worklist_holds_each_index_once(void **state) {
    (void)state;
    ear_arena arena = new_arena();
    ear_worklist list;
    ear_worklist_init(&list, &arena, 2);
    ear_worklist_add(&list, 1);
    ear_worklist_add(&list, 0);
    ear_worklist_add(&list, 1);
    assert_int_equal(ear_worklist_take(&list), 1);
    ear_worklist_add(&list, 1);
    assert_int_equal(ear_worklist_take(&list), 0);
    assert_int_equal(ear_worklist_take(&list), 1);
    assert_int_equal(list.count, 0);
    ear_arena_free(&arena);
}

static void a_walk_may_remove_the_item_that_it_is_on(void **state) {
    (void)state;
    ear_list list = {0};
    ear_link links[5];
    for (uint32_t i = 0; i < 5; i++) {
        ear_list_append(&list, links, i);
    }
    EAR_FOR_EACH(item, &list, links) {
        if (item % 2 == 0) {
            ear_list_remove(&list, links, item);
        }
    }
    ear_list_append(&list, links, 2);
    uint32_t digits = 0;
    EAR_FOR_EACH(item, &list, links) {
        digits = digits * 10 + item;
    }
    assert_int_equal(digits, 132);
}

static void an_arena_remembers_a_failure(void **state) {
    (void)state;
    ear_arena arena = new_arena();
    assert_int_equal(EAR_NEW(&arena, int, 9)[8], 0);
    assert_non_null(EAR_NEW(&arena, int, 0));
    assert_null(EAR_NEW(&arena, int, SIZE_MAX / 2));
    assert_null(EAR_NEW(&arena, int, 1));
    assert_true(arena.failed);
    ear_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_gives_the_least_key_and_of_those_the_first_set),
        cmocka_unit_test(a_ring_shows_only_what_is_published_even_as_its_counts_wrap),
        cmocka_unit_test(a_queue_keeps_its_order_as_it_grows),
        cmocka_unit_test(a_pool_runs_out_and_reuses_the_latest_return),
        cmocka_unit_test(a_worklist_holds_each_index_once),
        cmocka_unit_test(a_walk_may_remove_the_item_that_it_is_on),
        cmocka_unit_test(an_arena_remembers_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
