#include "platform/fake_driver.h"

#define BLOCK_FRAMES 240
#define BLOCK_US 5000

static void play_block(fake_driver *fake) {
    float stereo[2 * BLOCK_FRAMES];
    fake->client.fill(fake->client.user, stereo, BLOCK_FRAMES);
    size_t at = fake->heard_frames;
    for (size_t i = 0; i < BLOCK_FRAMES && at < FAKE_CAPACITY_FRAMES; i++) {
        fake->heard[at++] = stereo[2 * i];
    }
    fake->heard_frames = at;
}

static void *run_stream(void *user) {
    fake_driver *fake = user;
    for (unsigned blocks = 0; fake->running; g_usleep(BLOCK_US)) {
        if (atomic_exchange(&fake->broken, false)) {
            fake->client.fail(fake->client.user);
            break;
        }
        unsigned limit = fake->limit;
        if (limit == 0 || blocks < limit) {
            play_block(fake);
            blocks++;
        }
    }
    return NULL;
}

static void sleep_while(const atomic_bool *flag) {
    while (*flag) {
        g_usleep(BLOCK_US);
    }
}

static bool open_stream(void *user, const ear_stream_client *client) {
    fake_driver *fake = user;
    bool absent = fake->absent;
    fake->opens++;
    sleep_while(&fake->opening_hangs);
    if (absent) {
        return false;
    }
    fake->client = *client;
    fake->running = true;
    fake->thread = g_thread_new("fake device", run_stream, fake);
    return true;
}

static void close_stream(void *user) {
    fake_driver *fake = user;
    fake->closes++;
    sleep_while(&fake->closing_hangs);
    fake->running = false;
    g_thread_join(fake->thread);
}

static uint64_t stamp(void *user) {
    const fake_driver *fake = user;
    return fake->stamp;
}

ear_driver fake_driver_interface(fake_driver *fake) {
    return (ear_driver){.user = fake, .open = open_stream, .close = close_stream, .stamp = stamp};
}
