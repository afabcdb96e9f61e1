/* One run of the editor: the project, its engine, and the features that the page talks to.
 *
 * A feature is an `editor_feature` with a line in features.c, and its files in sources.cmake:
 *
 *     static void count_events(void *state, editor_request *request) {
 *         const project_edition *edition = session_edition(request->session);
 *         request_reply(request, json_pack("{s:i}", "events", edition->model->events->len));
 *     }
 *     static const editor_route ROUTES[] = {{"demo/count", count_events, ROUTE_NEEDS_BANK}, {0}};
 *     const editor_feature DEMO_FEATURE = {.routes = ROUTES};
 *
 * The page reaches that with call('demo/count', {...}), and hears session_publish with
 * listen(TOPIC, ...). Every callback of a feature runs with the session's lock held, so features
 * need no lock of their own, and the functions here need it held unless they say otherwise. Slow
 * work goes between session_unlock and session_lock, with a reference to the edition. */
#ifndef EAR_TOOLS_EDITOR_SESSION_H
#define EAR_TOOLS_EDITOR_SESSION_H

#include "editor/edition.h"
#include "editor/request.h"

#include <earshot/earshot.h>

#define SESSION_TICK_MS 5

typedef struct editor_session editor_session;

typedef enum route_needs {
    ROUTE_NEEDS_NOTHING,
    ROUTE_NEEDS_BANK, /* it is refused until there is an edition and an engine */
} route_needs;

typedef struct editor_route {
    const char *name; /* what follows /api/ */
    void (*handle)(void *state, editor_request *request);
    route_needs needs;
} editor_route;

/* Any member may be NULL. Without `open`, the state is the session. */
typedef struct editor_feature {
    const editor_route *routes; /* up to one with no name */
    void *(*open)(editor_session *session);
    void (*close)(void *state);
    void (*on_edition)(void *state); /* the engine has just started on, or taken, a new edition */
    void (*on_notice)(void *state, const ear_notice *notice);
    void (*on_tick)(void *state); /* every SESSION_TICK_MS, after the notices */
} editor_feature;

/* The project's folder, as an absolute path with no links in it. It needs no lock. */
const char *session_folder(const editor_session *session);

/* The last build that succeeded, and the engine that plays it. Both are NULL until one has. The
 * engine then stays the same, and its batch is sent after each route and each tick. */
project_edition *session_edition(const editor_session *session);
ear_engine *session_engine(const editor_session *session);

/* What the page shows of the last build, whether or not it succeeded. It stays the session's. */
json_t *session_status(const editor_session *session);

/* While a `start` notice is handed out: the bank's index of the node that began. */
uint32_t session_notice_node(const editor_session *session);

/* Sends `data`, which it takes, to every open page. It never waits for one. */
void session_publish(editor_session *session, const char *topic, json_t *data);

/* Builds now, and lets go of the lock meanwhile. A saved file is built soon in any case. */
void session_build(editor_session *session);

/* Likewise, after saving this path of the project, which then sets off no second build. */
void session_build_saved(editor_session *session, const char *path);

void session_lock(editor_session *session);
void session_unlock(editor_session *session);

/* The rest is for whoever runs the session, and is called without the lock. */

typedef struct session_options {
    const char *folder;
    project_cook cook;
} session_options;

/* Builds once, and starts to tick. A project with errors still opens. */
editor_session *session_open(session_options options);
void session_close(editor_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(editor_session, session_close)

/* Builds, unless the last build has seen all that changed. `paths` are as a watcher gives them. */
void session_take_changes(editor_session *session, const char *const *paths);

/* Hands the request to the route of that name. */
void session_handle(editor_session *session, const char *name, editor_request *request);

struct broadcast *session_broadcast(const editor_session *session);

#endif
