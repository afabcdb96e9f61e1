/* The loader as the web uses it. The rest of the binding is tested in Chromium. */
#include "loader/remote.h"
#include "memory/rig.h"

enum {
    FRAMES = 2 * EAR_PAGE_FRAMES + 100
};

/* Plays the parts of the network and of playback, for the files a.wav and b.wav. */
typedef struct host {
    ear_arena arena;
    ear_exchange exchange;
    ear_loader *loader;
    ear_remote remote;
    sound files[2];
    uint64_t first_held_offset_bytes;
    uint32_t urgent_asks;
    uint32_t rejections;
    uint32_t drops;
    int16_t samples[2][2 * FRAMES];
} host;

static bool has_arrived(void *user, uint64_t offset_bytes, uint32_t bytes, bool is_urgent) {
    host *h = user;
    bool is_held = offset_bytes + bytes > h->first_held_offset_bytes;
    h->urgent_asks += is_held && is_urgent;
    return !is_held;
}

static void reject(void *user, uint64_t offset_bytes) {
    (void)offset_bytes;
    ((host *)user)->rejections++;
}

static void put(void *user, const ear_sample_run *run, const int16_t *samples) {
    host *h = user;
    assert_int_equal(run->unit_bytes, sizeof h->samples[0]);
    memcpy(&h->samples[run->unit][run->offset_samples], samples, run->count * sizeof *samples);
}

static void drop(void *user, uint32_t unit) {
    (void)unit;
    ((host *)user)->drops++;
}

static host *open_host(rig *r) {
    host *h = sandbox_keep(r->box, g_new0(host, 1));
    h->files[0] = rig_files(r, "a", (size_t)4 * FRAMES);
    h->files[1] = rig_files(r, "b", (size_t)4 * FRAMES);
    rig_start(r, "events: {a: a.wav, b: b.wav}");
    ear_config config = ear_default_config();
    h->arena.allocator = config.allocator;
    ear_exchange_init(&h->exchange, &h->arena, disk_bank(r->disk));
    h->loader = ear_loader_create(&h->arena, &h->exchange, &config, disk_reader(r->disk));
    h->remote = (ear_remote){h, has_arrived, reject, put, drop, {{0}}};
    h->first_held_offset_bytes = UINT64_MAX;
    ear_loader_use_remote(h->loader, &h->remote);
    return h;
}

static void close_host(host *h) {
    ear_loader_destroy(h->loader);
    ear_arena_free(&h->arena);
}

static void pin(host *h, uint32_t file) {
    ear_ring_write(&h->exchange.wants, &(ear_want){.index = file, .count = 1, .is_fresh = true});
    ear_ring_publish(&h->exchange.wants);
}

/* A bit for each file of which there is such news, once the loader is idle. */
static unsigned work(host *h, ear_news_type type) {
    while (ear_loader_work(h->loader)) {
    }
    unsigned files = 0;
    for (ear_news news; ear_ring_ready(&h->exchange.news) > 0;) {
        ear_ring_take(&h->exchange.news, &news);
        files |= news.type == type ? 1U << news.index : 0;
    }
    return files;
}

static void a_file_that_has_not_arrived_holds_up_no_other(void **state) {
    host *h = open_host(*state);
    const ear_bank *bank = h->exchange.bank;
    uint32_t late = bank->files[0].first_page > bank->files[1].first_page ? 0 : 1;
    h->first_held_offset_bytes =
        bank->header->table_bytes + bank->pages[bank->files[late].first_page + 1].offset_bytes;
    pin(h, late);
    pin(h, 1 - late);
    assert_int_equal(work(h, EAR_NEWS_READY), 1U << (1 - late));
    assert_true(h->urgent_asks >= 2);

    h->first_held_offset_bytes = UINT64_MAX;
    assert_int_equal(work(h, EAR_NEWS_READY), 1U << late);
    for (size_t file = 0; file < 2; file++) {
        assert_null(h->exchange.samples[file]);
        for (size_t i = 0; i < (size_t)2 * FRAMES; i++) {
            float sample = h->files[file].samples[2 * (i % FRAMES) + i / FRAMES];
            assert_int_equal(h->samples[file][i], (int16_t)(sample * 32768));
        }
    }
    close_host(h);
}

static void a_damaged_page_is_rejected_and_those_before_it_dropped(void **state) {
    rig *r = *state;
    host *h = open_host(r);
    disk_break(r->disk, DISK_CORRUPTS, "a.wav", 1);
    pin(h, 0);
    assert_int_equal(work(h, EAR_NEWS_FAILED), 1);
    assert_int_equal(h->rejections, 1);
    assert_int_equal(h->drops, 1);
    close_host(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_file_that_has_not_arrived_holds_up_no_other),
        RIG_TEST(a_damaged_page_is_rejected_and_those_before_it_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
