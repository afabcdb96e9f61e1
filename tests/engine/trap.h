/* A thread on which all that an audio thread must not do is counted. A seccomp filter catches
 * every system call, and this program stands in for the allocator, the locks and the decoder, for
 * shared libraries too. Sanitizers stand in for the same, so it cannot be built with them. */
#ifndef EAR_TESTS_TRAP_H
#define EAR_TESTS_TRAP_H

#include <stddef.h>

typedef enum offence {
    OFFENCE_HEAP,
    OFFENCE_LOCK,
    OFFENCE_SYSTEM_CALL,
    OFFENCE_DECODING,
    OFFENCE_KINDS
} offence;

typedef struct trap trap;

/* These fail the test if they cannot do their job. */
trap *trap_new(void);
void trap_free(trap *watched);

/* Begins one job on the thread. The caller may go on with other work until it calls trap_finish. */
void trap_begin(trap *watched, void (*job)(void *), void *user);
void trap_finish(trap *watched);

/* In all finished jobs. */
size_t trap_count(const trap *watched, offence kind);

#endif
