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

static const char *device_for(const char *chosen_id) {
    return *chosen_id ? chosen_id : "default";
}

static bool open_stream(void *user, const ear_stream_client *client, const char *chosen_id,
                        ear_device_info *opened) {
    fake_driver *fake = user;
    bool absent = fake->absent;
    fake->opens++;
    sleep_while(&fake->opening_hangs);
    if (absent) {
        return false;
    }
    g_strlcpy(fake->opened.id, device_for(chosen_id), sizeof fake->opened.id);
    *opened = fake->opened;
    fake->stream_start = fake->heard_frames;
    fake->client = *client;
    fake->running = true;
    fake->thread = g_thread_new("fake device", run_stream, fake);
    return true;
}

static bool position(void *user, uint64_t *frames) {
    const fake_driver *fake = user;
    *frames = fake->heard_frames - fake->stream_start;
    return true;
}

static bool is_misplaced(void *user, const char *chosen_id) {
    fake_driver *fake = user;
    fake->surveys++;
    sleep_while(&fake->survey_hangs);
    return !g_str_equal(device_for(chosen_id), fake->opened.id);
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
    return (ear_driver){.user = fake,
                        .open = open_stream,
                        .position = position,
                        .is_misplaced = is_misplaced,
                        .close = close_stream,
                        .stamp = stamp};
}
