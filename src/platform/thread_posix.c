#include "platform/thread.h"

#include "base/maths.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

struct ear_mutex {
    pthread_mutex_t handle;
};

struct ear_thread {
    pthread_t handle;
    void (*run)(void *);
    void *user;
    char name[16]; /* all that Linux keeps */
};

ear_mutex *ear_mutex_create(ear_arena *arena) {
    ear_mutex *mutex = EAR_NEW(arena, ear_mutex, 1);
    return mutex && pthread_mutex_init(&mutex->handle, NULL) == 0 ? mutex : NULL;
}

void ear_mutex_destroy(ear_mutex *mutex) {
    if (mutex) {
        pthread_mutex_destroy(&mutex->handle);
    }
}

void ear_mutex_lock(ear_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void ear_mutex_unlock(ear_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

static void *enter_thread(void *argument) {
    ear_thread *thread = argument;
#ifdef __linux__
    prctl(PR_SET_NAME, thread->name);
#elif defined(__APPLE__)
    pthread_setname_np(thread->name);
#endif
    thread->run(thread->user);
    return NULL;
}

/* Signals sent to the process are for the game's own threads. Those that a thread brings on itself
 * stay open, so that crash reporters and profilers still see ours. */
static sigset_t signals_for_the_game(void) {
    static const int own[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGPROF, SIGSEGV, SIGSYS, SIGTRAP};
    sigset_t signals;
    sigfillset(&signals);
    for (size_t i = 0; i < EAR_COUNT_OF(own); i++) {
        sigdelset(&signals, own[i]);
    }
    return signals;
}

ear_thread *ear_thread_start(ear_arena *arena, const char *name, void (*run)(void *), void *user) {
    ear_thread *thread = EAR_NEW(arena, ear_thread, 1);
    if (!thread) {
        return NULL;
    }
    thread->run = run;
    thread->user = user;
    snprintf(thread->name, sizeof thread->name, "%s", name);

    sigset_t blocked = signals_for_the_game();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int error = pthread_create(&thread->handle, NULL, enter_thread, thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error == 0 ? thread : NULL;
}

void ear_thread_join(ear_thread *thread) {
    if (thread) {
        pthread_join(thread->handle, NULL);
    }
}

void ear_sleep_us(uint32_t microseconds) {
    struct timespec left = {.tv_sec = microseconds / 1000000,
                            .tv_nsec = (long)(microseconds % 1000000) * 1000};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

int64_t ear_monotonic_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}
