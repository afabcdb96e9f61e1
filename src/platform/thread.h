/* Threads, locks and the wall clock. None of this is for the audio thread. */
#ifndef EAR_PLATFORM_THREAD_H
#define EAR_PLATFORM_THREAD_H

#include "base/memory.h"

typedef struct ear_mutex ear_mutex;
typedef struct ear_thread ear_thread;

/* The memory is the arena's. NULL on failure. Destroying NULL is ignored. */
ear_mutex *ear_mutex_create(ear_arena *arena);
void ear_mutex_destroy(ear_mutex *mutex);
void ear_mutex_lock(ear_mutex *mutex);
void ear_mutex_unlock(ear_mutex *mutex);

/* The memory is the arena's. NULL on failure. Joining NULL is ignored. */
ear_thread *ear_thread_start(ear_arena *arena, const char *name, void (*run)(void *), void *user);
void ear_thread_join(ear_thread *thread);

void ear_sleep_us(uint32_t microseconds);
int64_t ear_monotonic_ns(void);

#endif
