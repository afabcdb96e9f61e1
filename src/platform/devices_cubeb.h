/* cubeb's list of outputs. All of it may block. */
#ifndef EAR_PLATFORM_DEVICES_CUBEB_H
#define EAR_PLATFORM_DEVICES_CUBEB_H

#include <cubeb/cubeb.h>
#include <earshot/device.h>

/* Empty if the system does not say. The caller ends it with cubeb_device_collection_destroy. */
cubeb_device_collection ear_cubeb_outputs(cubeb *context);

/* NULL if no such output is plugged in. */
const cubeb_device_info *ear_cubeb_find(const cubeb_device_collection *outputs, const char *id);

/* For NULL, the default, which has a stand-in name where the system gives none. */
ear_device_info ear_cubeb_describe(const cubeb_device_collection *outputs,
                                   const cubeb_device_info *output);

#endif
