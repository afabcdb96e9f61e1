#include "platform/thread.h"

#include "base/maths.h"

#include <process.h>
#include <windows.h>

/* Older headers lack it, and older systems refuse it. */
#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

struct ear_mutex {
    SRWLOCK lock;
};

struct ear_thread {
    HANDLE handle;
    void (*run)(void *);
    void *user;
};

ear_mutex *ear_mutex_create(ear_arena *arena) {
    ear_mutex *mutex = EAR_NEW(arena, ear_mutex, 1);
    if (mutex) {
        InitializeSRWLock(&mutex->lock);
    }
    return mutex;
}

void ear_mutex_destroy(ear_mutex *mutex) {
    (void)mutex;
}

void ear_mutex_lock(ear_mutex *mutex) {
    AcquireSRWLockExclusive(&mutex->lock);
}

void ear_mutex_unlock(ear_mutex *mutex) {
    ReleaseSRWLockExclusive(&mutex->lock);
}

static unsigned __stdcall enter_thread(void *argument) {
    const ear_thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

/* For debuggers and profilers. The function came with Windows 10, so it is looked up. */
static void name_thread(HANDLE thread, const char *name) {
    typedef HRESULT(WINAPI * describer)(HANDLE, PCWSTR);
    FARPROC found = GetProcAddress(GetModuleHandleW(L"kernel32.dll"), "SetThreadDescription");
    wchar_t wide[32];
    if (found && MultiByteToWideChar(CP_UTF8, 0, name, -1, wide, (int)EAR_COUNT_OF(wide))) {
        ((describer)(void (*)(void))found)(thread, wide);
    }
}

ear_thread *ear_thread_start(ear_arena *arena, const char *name, void (*run)(void *), void *user) {
    ear_thread *thread = EAR_NEW(arena, ear_thread, 1);
    if (!thread) {
        return NULL;
    }
    thread->run = run;
    thread->user = user;
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    if (!thread->handle) {
        return NULL;
    }
    name_thread(thread->handle, name);
    return thread;
}

void ear_thread_join(ear_thread *thread) {
    if (thread) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
    }
}

/* Sleep wakes only every 15.6 ms, unless the whole process asks for more. A precise timer asks
 * nothing of the game. */
void ear_sleep_us(uint32_t microseconds) {
    HANDLE timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    const LARGE_INTEGER due = {.QuadPart = -10 * (LONGLONG)microseconds};
    if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
        WaitForSingleObject(timer, INFINITE);
    } else {
        Sleep(microseconds / 1000 + (microseconds % 1000 > 0));
    }
    if (timer) {
        CloseHandle(timer);
    }
}

int64_t ear_monotonic_ns(void) {
    LARGE_INTEGER hz;
    LARGE_INTEGER now;
    QueryPerformanceFrequency(&hz);
    QueryPerformanceCounter(&now);
    return now.QuadPart / hz.QuadPart * 1000000000 +
           now.QuadPart % hz.QuadPart * 1000000000 / hz.QuadPart;
}
