/* Reading a client's line, which may be anything at all. */
#ifndef EAR_LINK_REQUEST_H
#define EAR_LINK_REQUEST_H

#include "engine/profile/profile.h"

typedef enum ear_request_kind {
    EAR_REQUEST_UNFINISHED,
    EAR_REQUEST_REFUSED, /* it is garbled, or lacks the token, and is told nothing */
    EAR_REQUEST_OTHER_VERSION,
    EAR_REQUEST_LOOK,
} ear_request_kind;

/* `bytes` is what has come so far. */
ear_request_kind ear_request_read(const char *bytes, size_t length, const char *token,
                                  ear_look *look);

#endif
