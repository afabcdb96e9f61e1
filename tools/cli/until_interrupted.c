#include "cli/until_interrupted.h"

#include <glib-unix.h>

static gboolean on_signal(void *loop) {
    g_main_loop_quit(loop);
    return G_SOURCE_CONTINUE;
}

void run_until_interrupted(const char *greeting, FILE *to) {
    g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
    guint interrupt = g_unix_signal_add(SIGINT, on_signal, loop);
    guint terminate = g_unix_signal_add(SIGTERM, on_signal, loop);
    fputs(greeting, to);
    fflush(to);
    g_main_loop_run(loop);
    g_source_remove(interrupt);
    g_source_remove(terminate);
}
