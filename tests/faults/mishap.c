/* The child's filter hands each such call to the parent, which lets it go on, fails it or kills. */
#include "faults/mishap.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#define ERRORS_FILE "errors.txt"

enum {
    EXIT_BROKEN = 99
};

static const int WRITING_CALLS[] = {SCMP_SYS(write), SCMP_SYS(pwrite64),  SCMP_SYS(writev),
                                    SCMP_SYS(fsync), SCMP_SYS(fallocate), SCMP_SYS(ftruncate)};
static const int MAKING_CALLS[] = {SCMP_SYS(mkdir), SCMP_SYS(mkdirat), SCMP_SYS(link),
                                   SCMP_SYS(linkat)};
static const int ROOMLESS_CALLS[] = {SCMP_SYS(rename), SCMP_SYS(renameat), SCMP_SYS(renameat2),
                                     SCMP_SYS(unlink), SCMP_SYS(unlinkat), SCMP_SYS(rmdir),
                                     SCMP_SYS(fchmod)};

static int load_filter(mishap_kind kind) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    for (size_t i = 0; i < G_N_ELEMENTS(WRITING_CALLS); i++) {
        seccomp_rule_add(filter, SCMP_ACT_NOTIFY, WRITING_CALLS[i], 1,
                         SCMP_A0(SCMP_CMP_GT, STDERR_FILENO));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MAKING_CALLS); i++) {
        seccomp_rule_add(filter, SCMP_ACT_NOTIFY, MAKING_CALLS[i], 0);
    }
    for (size_t i = 0; kind == MISHAP_KILL && i < G_N_ELEMENTS(ROOMLESS_CALLS); i++) {
        seccomp_rule_add(filter, SCMP_ACT_NOTIFY, ROOMLESS_CALLS[i], 0);
    }
    const scmp_datum_t creating_flags[] = {O_CREAT, O_TMPFILE};
    for (size_t i = 0; i < G_N_ELEMENTS(creating_flags); i++) {
        seccomp_rule_add(filter, SCMP_ACT_NOTIFY, SCMP_SYS(openat), 1,
                         SCMP_A2(SCMP_CMP_MASKED_EQ, creating_flags[i], creating_flags[i]));
    }
    return seccomp_load(filter) == 0 ? seccomp_notify_fd(filter) : -1;
}

/* Sends `fd`, or for -1 receives one. Returns it, or -1. */
static int pass_descriptor(int channel, int fd) {
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof fd)];
    } control = {.header = {CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS}};
    char byte = 0;
    struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    memcpy(CMSG_DATA(&control.header), &fd, sizeof fd);
    ssize_t passed = fd >= 0 ? sendmsg(channel, &message, 0) : recvmsg(channel, &message, 0);
    memcpy(&fd, CMSG_DATA(&control.header), sizeof fd);
    return passed == 1 ? fd : -1;
}

/* A sanitizer writes to pipes of its own, to try addresses. */
static bool is_about_disk(const struct seccomp_notif *call) {
    g_autofree char *path = g_strdup_printf("/proc/%u/fd/%d", call->pid, (int)call->data.args[0]);
    return call->data.nr != SCMP_SYS(write) || g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Until the child's end of the channel closes. Returns whether the mishap struck. */
static bool supervise(pid_t child, int channel, mishap plan) {
    int listener = pass_descriptor(channel, -1);
    struct pollfd watched[] = {{listener, POLLIN, 0}, {channel, POLLIN, 0}};
    size_t calls = 0;
    while (poll(watched, 2, -1) > 0 && (watched[0].revents & POLLIN)) {
        struct seccomp_notif call = {0};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) {
            continue;
        }
        bool strikes = is_about_disk(&call) && ++calls >= plan.call;
        if (strikes && plan.kind == MISHAP_KILL) {
            kill(child, SIGKILL);
            break;
        }
        /* No power is cut, so waiting for the disk would only slow the test. */
        bool goes_on = !strikes && call.data.nr != SCMP_SYS(fsync);
        struct seccomp_notif_resp answer = {.id = call.id,
                                            .error = strikes ? -ENOSPC : 0,
                                            .flags =
                                                goes_on ? SECCOMP_USER_NOTIF_FLAG_CONTINUE : 0};
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
    close(listener);
    return calls >= plan.call;
}

static bool prepare_child(const char *errors_path, const char *folder, int channel, mishap plan) {
    (void)signal(SIGSEGV, SIG_DFL); /* cmocka's handler would go on with the tests */
    int errors = open(errors_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (dup2(errors, STDERR_FILENO) < 0 || chdir(folder) != 0) {
        return false;
    }
    int listener = load_filter(plan.kind);
    return listener >= 0 && pass_descriptor(channel, listener) >= 0;
}

mishap_outcome mishap_run(sandbox *box, const char *folder, mishap_work work, const void *user,
                          mishap plan) {
    const char *errors_path = sandbox_path(box, ERRORS_FILE);
    int channel[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, channel), 0);
    pid_t child = fork();
    if (child == 0) {
        _exit(prepare_child(errors_path, folder, channel[1], plan) ? work(user) : EXIT_BROKEN);
    }
    assert_true(child > 0);
    close(channel[1]);
    bool has_struck = supervise(child, channel[0], plan);
    close(channel[0]);
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);

    const char *errors = sandbox_read(box, ERRORS_FILE, NULL);
    bool ends_well = has_struck && plan.kind == MISHAP_KILL
                         ? WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL
                         : WIFEXITED(status) && WEXITSTATUS(status) <= 1;
    if (!ends_well || strstr(errors, "Sanitizer") || strstr(errors, "runtime error:")) {
        fail_msg("at call %zu the status is 0x%X:\n%s", plan.call, (unsigned)status, errors);
    }
    return (mishap_outcome){has_struck, status == 0, errors};
}
