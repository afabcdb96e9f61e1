#include "support/pulse.h"

#include "support/wait.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define FRAME_BYTES (2 * sizeof(float))

bool pulse_is_missing(void) {
    g_autofree char *daemon = g_find_program_in_path("pulseaudio");
    g_autofree char *recorder = g_find_program_in_path("parec");
    if (!daemon || !recorder) {
        print_message("This needs PulseAudio and its utilities, which ./dev test provides.\n");
    }
    return !daemon || !recorder;
}

static const char *socket_path(sandbox *box) {
    return sandbox_path(box, "pulse/native");
}

static const char *recording_path(sandbox *box) {
    return sandbox_path(box, "pulse/recording");
}

void pulse_isolate(sandbox *box) {
    g_autofree char *server = g_strconcat("unix:", socket_path(box), NULL);
    g_autofree char *unique_name = g_path_get_basename(box->folder);
    const char *const variables[][2] = {
        {"HOME", box->folder},
        {"XDG_CONFIG_HOME", box->folder},
        {"XDG_RUNTIME_DIR", box->folder},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"DBUS_SYSTEM_BUS_ADDRESS", "disabled:"},
        {"PULSE_SERVER", server},
        {"PULSE_CLIENTCONFIG", sandbox_write(box, "pulse/client.conf", "autospawn = no\n")},
        /* With no PulseAudio, cubeb goes on to JACK, sndio and ALSA. */
        {"JACK_DEFAULT_SERVER", unique_name},
        {"AUDIODEVICE", "none"},
        {"ALSA_CONFIG_PATH", sandbox_write(box, "pulse/alsa.conf", "")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        assert_true(g_setenv(variables[i][0], variables[i][1], TRUE));
    }
    g_unsetenv("DISPLAY");
    g_unsetenv("PULSE_SINK");
    g_unsetenv("PULSE_LATENCY_MSEC");
}

static void die_with_parent(void *unused) {
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static GPid spawn(const char *const *arguments, int output) {
    GPid child = 0;
    assert_true(g_spawn_async_with_pipes_and_fds(
        NULL, arguments, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, die_with_parent,
        NULL, -1, output, -1, NULL, NULL, 0, &child, NULL, NULL, NULL, NULL));
    return child;
}

static GPid start_daemon(sandbox *box, uint32_t rate_hz) {
    /* Without norewinds, the first stream waits up to 2 s for the sink. */
    g_autofree char *sink = g_strdup_printf(
        "--load=module-null-sink sink_name=speakers rate=%u format=float32le norewinds=1", rate_hz);
    g_autofree char *protocol = g_strdup_printf(
        "--load=module-native-protocol-unix socket='%s' auth-anonymous=1", socket_path(box));
    g_autofree char *log = g_strconcat("--log-target=file:", sandbox_path(box, "pulse/log"), NULL);
    return spawn((const char *[]){"pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1",
                                  "--use-pid-file=no", "--disable-shm=yes", log, sink, protocol,
                                  NULL},
                 -1);
}

static GPid start_recorder(sandbox *box, uint32_t rate_hz) {
    int output = g_open(recording_path(box), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    assert_true(output >= 0);
    g_autofree char *rate = g_strdup_printf("--rate=%u", rate_hz);
    GPid recorder =
        spawn((const char *[]){"parec", "--device=speakers.monitor", "--raw", "--format=float32ne",
                               "--channels=2", rate, "--latency-msec=50", NULL},
              output);
    close(output);
    return recorder;
}

static size_t frames_in(const char *path) {
    GStatBuf status;
    return g_stat(path, &status) == 0 ? (size_t)status.st_size / FRAME_BYTES : 0;
}

pulse_server pulse_start(sandbox *box, uint32_t rate_hz) {
    const char *socket = socket_path(box);
    const char *recording = recording_path(box);
    g_remove(socket);
    /* Where it is allowed, as a desktop does for sound. New threads and children inherit it. */
    setpriority(PRIO_PROCESS, 0, -11);
    pulse_server server = {.box = box, .daemon = start_daemon(box, rate_hz), .rate_hz = rate_hz};
    wait_until(g_file_test(socket, G_FILE_TEST_EXISTS));
    server.recorder = start_recorder(box, rate_hz);
    wait_until(frames_in(recording) > 0);
    return server;
}

static void end_child(GPid *child) {
    if (*child > 0) {
        kill(*child, SIGKILL);
        waitpid(*child, NULL, 0);
        *child = 0;
    }
}

void pulse_kill(pulse_server *server) {
    end_child(&server->recorder);
    end_child(&server->daemon);
}

sound pulse_record(const pulse_server *server, size_t frames) {
    const char *path = recording_path(server->box);
    size_t wanted = frames_in(path) + frames;
    wait_until(frames_in(path) >= wanted);
    size_t bytes = 0;
    void *samples = sandbox_read(server->box, "pulse/recording", &bytes);
    return (sound){samples, bytes / FRAME_BYTES, 2, server->rate_hz};
}
