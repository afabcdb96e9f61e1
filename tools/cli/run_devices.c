#include "cli/run_devices.h"

#include "cli/subcommand.h"

#include <earshot/device.h>
#include <stdio.h>

#define MOST_DEVICES 256

static GArray *list_devices(void) {
    GArray *devices = g_array_sized_new(FALSE, FALSE, sizeof(ear_device_info), MOST_DEVICES);
    g_array_set_size(devices, MOST_DEVICES);
    size_t count = ear_list_devices(&g_array_index(devices, ear_device_info, 0), MOST_DEVICES);
    return g_array_set_size(devices, (guint)MIN(count, MOST_DEVICES));
}

bool check_device(const char *id) {
    g_autoptr(GArray) devices = list_devices();
    const char *ids[MOST_DEVICES];
    for (guint i = 0; i < devices->len; i++) {
        ids[i] = g_array_index(devices, ear_device_info, i).id;
        if (g_str_equal(ids[i], id)) {
            return true;
        }
    }
    g_autoptr(diagnostics) list = diagnostics_new();
    diagnose_unknown(list, (text_place){0}, "device", id, ids, devices->len);
    conclude(list);
    fputs("'earshot devices' lists the devices.\n", stderr);
    return false;
}

static exit_status run(const subcommand *self, char **arguments) {
    exit_status status = STATUS_SUCCESS;
    g_auto(GStrv) operands = read_arguments(self, arguments, NO_OPTIONS, &status);
    if (!operands) {
        return status;
    }
    g_autoptr(GArray) devices = list_devices();
    for (guint i = 0; i < devices->len; i++) {
        const ear_device_info *device = &g_array_index(devices, ear_device_info, i);
        printf("%s\t%s%s\n", device->id, device->name, device->is_default ? "\tdefault" : "");
    }
    if (devices->len == 0) {
        fputs("There is no sound device.\n", stderr);
    }
    return STATUS_SUCCESS;
}

const subcommand DEVICES_COMMAND = {
    .word = "devices",
    .summary = "List the sound devices",
    .details =
        "Each line has an id for 'play --device', a name, and perhaps 'default', between tabs.",
    .example = "earshot devices",
    .run = run,
};
