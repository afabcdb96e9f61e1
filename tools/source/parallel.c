#include "source/parallel.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct shared_work {
    const parallel_work *plan;
    atomic_size_t taken;
    atomic_size_t done;
} shared_work;

static void take_items(shared_work *shared, bool reports) {
    const parallel_work *plan = shared->plan;
    for (size_t i = 0; (i = atomic_fetch_add(&shared->taken, 1)) < plan->items->len;) {
        if (reports) {
            plan->report(plan->user, atomic_load(&shared->done), plan->items->pdata[i]);
        }
        plan->work(plan->user, plan->items->pdata[i]);
        atomic_fetch_add(&shared->done, 1);
    }
}

static void *run_worker(void *shared) {
    take_items(shared, false);
    return NULL;
}

void parallel_run(const parallel_work *plan) {
    shared_work shared = {.plan = plan};
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    for (guint i = 1; i < MIN(g_get_num_processors(), plan->items->len); i++) {
        GThread *worker = g_thread_try_new("cook", run_worker, &shared, NULL);
        if (worker) {
            g_ptr_array_add(workers, worker);
        }
    }
    take_items(&shared, plan->report != NULL);
    for (guint i = 0; i < workers->len; i++) {
        g_thread_join(workers->pdata[i]);
    }
}
