#include "platform/driver.h"
#include "platform/sound_system.h"

#include <cubeb/cubeb.h>

typedef struct connection {
    const ear_sound_system *system;
    cubeb *context;
    cubeb_stream *stream;
    ear_stream_client client;
} connection;

static long on_data(cubeb_stream *stream, void *user, const void *input, void *output,
                    long frames) {
    (void)stream;
    (void)input;
    const connection *link = user;
    if (frames > 0) {
        link->client.fill(link->client.user, output, (size_t)frames);
    }
    return frames;
}

static void on_state(cubeb_stream *stream, void *user, cubeb_state state) {
    (void)stream;
    const connection *link = user;
    if (state == CUBEB_STATE_ERROR || state == CUBEB_STATE_DRAINED) {
        link->client.fail(link->client.user);
    }
}

/* The context goes too: it is tied to one server, and to the backend that answered first. */
static void close_connection(void *user) {
    connection *link = user;
    if (link->stream) {
        cubeb_stream_stop(link->stream);
        cubeb_stream_destroy(link->stream);
    }
    cubeb_destroy(link->context);
    link->stream = NULL;
    link->context = NULL;
}

static cubeb_stream *create_stream(connection *link) {
    cubeb_stream_params format = {.format = CUBEB_SAMPLE_FLOAT32NE,
                                  .rate = EAR_CLOCK_HZ,
                                  .channels = 2,
                                  .layout = CUBEB_LAYOUT_STEREO};
    uint32_t latency_frames = 0;
    if (cubeb_get_min_latency(link->context, &format, &latency_frames) != CUBEB_OK ||
        latency_frames < EAR_DEVICE_LATENCY_FRAMES) {
        latency_frames = EAR_DEVICE_LATENCY_FRAMES;
    }
    cubeb_stream *stream = NULL;
    int result = cubeb_stream_init(link->context, &stream, "Game audio", NULL, NULL, NULL, &format,
                                   latency_frames, on_data, on_state, link);
    /* A failure can leave a pointer to a stream that is already freed. */
    return result == CUBEB_OK ? stream : NULL;
}

static bool open_connection(void *user, const ear_stream_client *client) {
    connection *link = user;
    link->client = *client;
    if (cubeb_init(&link->context, "Earshot", NULL) != CUBEB_OK) {
        return false;
    }
    link->stream = create_stream(link);
    if (!link->stream || cubeb_stream_start(link->stream) != CUBEB_OK) {
        close_connection(link);
        return false;
    }
    return true;
}

static uint64_t stamp(void *user) {
    const connection *link = user;
    return ear_sound_system_stamp(link->system);
}

ear_driver ear_system_driver(ear_arena *arena) {
    connection *link = EAR_NEW(arena, connection, 1);
    if (link) {
        link->system = ear_sound_system_find(arena);
    }
    return (ear_driver){
        .user = link, .open = open_connection, .close = close_connection, .stamp = stamp};
}
