#include "platform/devices_cubeb.h"
#include "platform/driver.h"
#include "platform/sound_system.h"

typedef struct connection {
    const ear_sound_system *system;
    bool has_entered;
    cubeb *context;
    cubeb_stream *stream;
    ear_stream_client client;
    ear_device_info aim; /* what the stream was meant for, even if that would not open */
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
    ear_sound_system_leave(link->has_entered);
    link->stream = NULL;
    link->context = NULL;
}

static cubeb_stream *create_stream(connection *link, cubeb_devid output) {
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
    int result = cubeb_stream_init(link->context, &stream, "Game audio", NULL, NULL, output,
                                   &format, latency_frames, on_data, on_state, link);
    /* A failure can leave a pointer to a stream that is already freed. */
    return result == CUBEB_OK ? stream : NULL;
}

static void create_best_stream(connection *link, const char *chosen_id, ear_device_info *opened) {
    cubeb_device_collection outputs = ear_cubeb_outputs(link->context);
    const cubeb_device_info *chosen = ear_cubeb_find(&outputs, chosen_id);
    link->aim = ear_cubeb_describe(&outputs, chosen);
    link->stream = chosen ? create_stream(link, chosen->devid) : NULL;
    *opened = ear_cubeb_describe(&outputs, link->stream ? chosen : NULL);
    link->stream = link->stream ? link->stream : create_stream(link, NULL);
    cubeb_device_collection_destroy(link->context, &outputs);
}

static bool open_connection(void *user, const ear_stream_client *client, const char *chosen_id,
                            ear_device_info *opened) {
    connection *link = user;
    link->client = *client;
    link->has_entered = ear_sound_system_enter();
    if (cubeb_init(&link->context, "Earshot", NULL) != CUBEB_OK) {
        ear_sound_system_leave(link->has_entered);
        return false;
    }
    create_best_stream(link, chosen_id, opened);
    if (!link->stream || cubeb_stream_start(link->stream) != CUBEB_OK) {
        close_connection(link);
        return false;
    }
    return true;
}

/* Not cubeb_stream_get_latency, which aborts once the server has gone. */
static bool position(void *user, uint64_t *frames) {
    const connection *link = user;
    return cubeb_stream_get_position(link->stream, frames) == CUBEB_OK;
}

/* It has to ask, since cubeb does not say when the default changes. A server may then move even a
 * stream that named its device. ALSA has one device, and opens it to list it. */
static bool is_misplaced(void *user, const char *chosen_id) {
    connection *link = user;
    if (strcmp(cubeb_get_backend_id(link->context), "alsa") == 0) {
        return false;
    }
    cubeb_device_collection outputs = ear_cubeb_outputs(link->context);
    ear_device_info aim = ear_cubeb_describe(&outputs, ear_cubeb_find(&outputs, chosen_id));
    bool has_changed = outputs.count > 0 && (strcmp(aim.id, link->aim.id) != 0 ||
                                             (link->aim.is_default && !aim.is_default));
    link->aim.is_default = aim.is_default;
    cubeb_device_collection_destroy(link->context, &outputs);
    return has_changed;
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
    return (ear_driver){.user = link,
                        .open = open_connection,
                        .position = position,
                        .is_misplaced = is_misplaced,
                        .close = close_connection,
                        .stamp = stamp};
}
