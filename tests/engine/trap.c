#include "engine/trap.h"

#include "support/sandbox.h"

#include <dlfcn.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <seccomp.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/syscall.h>
#include <unistd.h>

struct trap {
    pthread_t thread;
    scmp_filter_ctx filter;
    int begun; /* the thread may read this and write the next, and call nothing else */
    int finished;
    void (*job)(void *); /* NULL ends the thread */
    void *user;
    atomic_size_t counts[OFFENCE_KINDS];
};

/* The stand-ins have no argument by which to find the trap. */
static trap **this_threads_trap(void) {
    static _Thread_local struct { trap *watched; } local;
    return &local.watched;
}

static void count(offence kind) {
    trap *watched = *this_threads_trap();
    if (watched) {
        watched->counts[kind]++;
    }
}

/* The labels give these the names of the functions that they replace, or pass on to. */
#define STAND_IN_FOR_HEAP(name, glibc_name, parameters, arguments)                                 \
    void *glibc_##name parameters __asm__(glibc_name);                                             \
    void *counted_##name parameters __asm__(#name);                                                \
    void *counted_##name parameters {                                                              \
        count(OFFENCE_HEAP);                                                                       \
        return glibc_##name arguments;                                                             \
    }

STAND_IN_FOR_HEAP(malloc, "__libc_malloc", (size_t bytes), (bytes))
STAND_IN_FOR_HEAP(calloc, "__libc_calloc", (size_t items, size_t bytes), (items, bytes))
STAND_IN_FOR_HEAP(realloc, "__libc_realloc", (void *memory, size_t bytes), (memory, bytes))
STAND_IN_FOR_HEAP(aligned_alloc, "__libc_memalign", (size_t to, size_t bytes), (to, bytes))

void glibc_free(void *memory) __asm__("__libc_free");
void counted_free(void *memory) __asm__("free");
void counted_free(void *memory) {
    count(OFFENCE_HEAP);
    glibc_free(memory);
}

#define STAND_IN(name, kind)                                                                       \
    int counted_##name(void *subject) __asm__(#name);                                              \
    int counted_##name(void *subject) {                                                            \
        count(kind);                                                                               \
        int (*real)(void *) = NULL;                                                                \
        *(void **)&real = dlsym(RTLD_NEXT, #name);                                                 \
        return real(subject);                                                                      \
    }

STAND_IN(pthread_mutex_lock, OFFENCE_LOCK)
STAND_IN(pthread_mutex_trylock, OFFENCE_LOCK)
STAND_IN(pthread_rwlock_rdlock, OFFENCE_LOCK)
STAND_IN(pthread_rwlock_wrlock, OFFENCE_LOCK)
STAND_IN(pthread_spin_lock, OFFENCE_LOCK)
STAND_IN(mtx_lock, OFFENCE_LOCK)
STAND_IN(sem_wait, OFFENCE_LOCK)
STAND_IN(vorbis_synthesis_restart, OFFENCE_DECODING)

int counted_synthesis(void *block, void *packet) __asm__("vorbis_synthesis");
int counted_synthesis(void *block, void *packet) {
    count(OFFENCE_DECODING);
    int (*real)(void *, void *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "vorbis_synthesis");
    return real(block, packet);
}

static void *run_jobs(void *user) {
    trap *watched = user;
    if (seccomp_load(watched->filter) != 0) {
        g_error("this kernel has no seccomp notifications");
    }
    *this_threads_trap() = watched;
    eventfd_write(watched->finished, 1);
    for (eventfd_t unused = 0; eventfd_read(watched->begun, &unused) == 0 && watched->job;) {
        watched->job(watched->user);
        eventfd_write(watched->finished, 1);
    }
    syscall(SYS_exit, 0); /* returning would make system calls */
    return NULL;
}

static void allow_on(trap *watched, int call, int descriptor) {
    struct scmp_arg_cmp first_argument = {.op = SCMP_CMP_EQ, .datum_a = (scmp_datum_t)descriptor};
    assert_int_equal(seccomp_rule_add(watched->filter, SCMP_ACT_ALLOW, call, 1, first_argument), 0);
}

trap *trap_new(void) {
    trap *watched = g_new0(trap, 1);
    watched->begun = eventfd(0, EFD_CLOEXEC);
    watched->finished = eventfd(0, EFD_CLOEXEC);
    watched->filter = seccomp_init(SCMP_ACT_NOTIFY);
    allow_on(watched, SYS_read, watched->begun);
    allow_on(watched, SYS_write, watched->finished);
    assert_int_equal(seccomp_rule_add(watched->filter, SCMP_ACT_ALLOW, SYS_exit, 0), 0);

    assert_int_equal(pthread_create(&watched->thread, NULL, run_jobs, watched), 0);
    eventfd_t unused = 0;
    assert_int_equal(eventfd_read(watched->finished, &unused), 0);
    return watched;
}

void trap_free(trap *watched) {
    trap_begin(watched, NULL, NULL);
    assert_int_equal(pthread_join(watched->thread, NULL), 0);
    close(seccomp_notify_fd(watched->filter));
    seccomp_release(watched->filter);
    seccomp_reset(NULL, SCMP_ACT_ALLOW); /* or the next filter would get no descriptor */
    close(watched->begun);
    close(watched->finished);
    g_free(watched);
}

void trap_begin(trap *watched, void (*job)(void *), void *user) {
    watched->job = job;
    watched->user = user;
    assert_int_equal(eventfd_write(watched->begun, 1), 0);
}

/* The kernel holds the thread in the call until this answers. */
static void count_and_allow_call(trap *watched, int calls) {
    struct seccomp_notif call = {0};
    assert_int_equal(seccomp_notify_receive(calls, &call), 0);
    watched->counts[OFFENCE_SYSTEM_CALL]++;
    struct seccomp_notif_resp answer = {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    assert_int_equal(seccomp_notify_respond(calls, &answer), 0);
}

void trap_finish(trap *watched) {
    struct pollfd ready[] = {{.fd = seccomp_notify_fd(watched->filter), .events = POLLIN},
                             {.fd = watched->finished, .events = POLLIN}};
    while (poll(ready, 2, -1) > 0 && ready[0].revents) {
        count_and_allow_call(watched, ready[0].fd);
    }
    eventfd_t unused = 0;
    assert_int_equal(eventfd_read(watched->finished, &unused), 0);
}

size_t trap_count(const trap *watched, offence kind) {
    return watched->counts[kind];
}
