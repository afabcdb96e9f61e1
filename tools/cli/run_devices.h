/* The sound devices, as the command line names them. */
#ifndef EAR_TOOLS_RUN_DEVICES_H
#define EAR_TOOLS_RUN_DEVICES_H

#include <stdbool.h>

/* Whether a device has this id. False after saying that none has. */
bool check_device(const char *id);

#endif
