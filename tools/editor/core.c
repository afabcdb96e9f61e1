/* What every view needs: the state of the build, and commands in their text form. */
#include "editor/features.h"

static void get_status(void *session, editor_request *request) {
    request_reply(request, json_incref(session_status(session)));
}

static void send_command(void *session, editor_request *request) {
    const char *text = NULL;
    ear_engine *engine = session_engine(session);
    if (request_unpack(request, "{s:s}", "text", &text) && ear_command(engine, text) != EAR_OK) {
        char why[256];
        ear_command_error(engine, why, sizeof why);
        request_fail(request, HTTP_REFUSED, "%s", why);
    }
}

static const editor_route ROUTES[] = {
    {"status", get_status, ROUTE_NEEDS_NOTHING},
    {"command", send_command, ROUTE_NEEDS_BANK},
    {0},
};

const editor_feature CORE_FEATURE = {.routes = ROUTES};
