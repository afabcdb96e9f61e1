#include "editor/broadcast.h"

#include <stdbool.h>

#define MAX_BACKLOG_BYTES (16 << 20)

struct listener {
    GString *backlog;
    bool is_cut_off;
};

struct broadcast {
    GMutex mutex;
    GCond has_news;
    GPtrArray *listeners;
    bool has_ended;
};

broadcast *broadcast_new(void) {
    broadcast *all = g_new0(broadcast, 1);
    g_mutex_init(&all->mutex);
    g_cond_init(&all->has_news);
    all->listeners = g_ptr_array_new();
    return all;
}

void broadcast_free(broadcast *all) {
    g_ptr_array_unref(all->listeners);
    g_cond_clear(&all->has_news);
    g_mutex_clear(&all->mutex);
    g_free(all);
}

void broadcast_send(broadcast *all, const char *line) {
    g_mutex_lock(&all->mutex);
    for (guint i = 0; i < all->listeners->len; i++) {
        listener *one = all->listeners->pdata[i];
        one->is_cut_off = one->is_cut_off || one->backlog->len > MAX_BACKLOG_BYTES;
        if (!one->is_cut_off) {
            g_string_append_c(g_string_append(one->backlog, line), '\n');
        }
    }
    g_cond_broadcast(&all->has_news);
    g_mutex_unlock(&all->mutex);
}

void broadcast_end(broadcast *all) {
    g_mutex_lock(&all->mutex);
    all->has_ended = true;
    g_cond_broadcast(&all->has_news);
    g_mutex_unlock(&all->mutex);
}

listener *broadcast_join(broadcast *all) {
    listener *one = NULL;
    g_mutex_lock(&all->mutex);
    if (!all->has_ended && all->listeners->len < BROADCAST_MAX_LISTENERS) {
        one = g_new(listener, 1);
        *one = (listener){.backlog = g_string_new(NULL)};
        g_ptr_array_add(all->listeners, one);
    }
    g_mutex_unlock(&all->mutex);
    return one;
}

void broadcast_leave(broadcast *all, listener *one) {
    g_mutex_lock(&all->mutex);
    g_ptr_array_remove_fast(all->listeners, one);
    g_mutex_unlock(&all->mutex);
    g_string_free(one->backlog, TRUE);
    g_free(one);
}

char *broadcast_wait(broadcast *all, listener *one, int64_t timeout_us) {
    int64_t deadline_us = g_get_monotonic_time() + timeout_us;
    g_mutex_lock(&all->mutex);
    bool has_time = true;
    while (has_time && one->backlog->len == 0 && !all->has_ended) {
        has_time = g_cond_wait_until(&all->has_news, &all->mutex, deadline_us);
    }
    char *lines = all->has_ended || one->is_cut_off ? NULL : g_strdup(one->backlog->str);
    g_string_truncate(one->backlog, 0);
    g_mutex_unlock(&all->mutex);
    return lines;
}
