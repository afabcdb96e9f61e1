#include "platform/devices_cubeb.h"

#include "platform/device.h"
#include "platform/sound_system.h"

cubeb_device_collection ear_cubeb_outputs(cubeb *context) {
    cubeb_device_collection outputs = {0};
    bool is_known =
        cubeb_enumerate_devices(context, CUBEB_DEVICE_TYPE_OUTPUT, &outputs) == CUBEB_OK;
    return is_known ? outputs : (cubeb_device_collection){0};
}

static bool can_be_chosen(const cubeb_device_info *output) {
    return output->state == CUBEB_DEVICE_STATE_ENABLED && output->device_id &&
           output->device_id[0] && ear_device_id_fits(output->device_id);
}

static bool is_default(const cubeb_device_info *output) {
    return (output->preferred & CUBEB_DEVICE_PREF_MULTIMEDIA) != 0;
}

const cubeb_device_info *ear_cubeb_find(const cubeb_device_collection *outputs, const char *id) {
    for (size_t i = 0; i < outputs->count; i++) {
        if (can_be_chosen(&outputs->device[i]) && strcmp(outputs->device[i].device_id, id) == 0) {
            return &outputs->device[i];
        }
    }
    return NULL;
}

/* Into zeroed room. Text that is too long is cut between characters. */
static void copy_text(char into[EAR_DEVICE_TEXT_BYTES], const char *text) {
    size_t length = strnlen(text, EAR_DEVICE_TEXT_BYTES - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80) {
        length--;
    }
    memcpy(into, text, length);
}

ear_device_info ear_cubeb_describe(const cubeb_device_collection *outputs,
                                   const cubeb_device_info *output) {
    for (size_t i = 0; !output && i < outputs->count; i++) {
        output = is_default(&outputs->device[i]) ? &outputs->device[i] : NULL;
    }
    if (!output || !output->device_id) {
        return (ear_device_info){.id = "default", .name = "Default", .is_default = true};
    }
    ear_device_info info = {.is_default = is_default(output)};
    copy_text(info.id, output->device_id);
    copy_text(info.name, output->friendly_name ? output->friendly_name : output->device_id);
    return info;
}

static size_t list_devices(ear_device_info *devices, size_t capacity) {
    cubeb *context = NULL;
    if (cubeb_init(&context, "Earshot", NULL) != CUBEB_OK) {
        return 0;
    }
    cubeb_device_collection outputs = ear_cubeb_outputs(context);
    size_t count = 0;
    for (size_t i = 0; i < outputs.count; i++) {
        if (can_be_chosen(&outputs.device[i]) && count++ < capacity) {
            devices[count - 1] = ear_cubeb_describe(&outputs, &outputs.device[i]);
        }
    }
    cubeb_device_collection_destroy(context, &outputs);
    cubeb_destroy(context);
    return count;
}

size_t ear_system_devices(ear_device_info *devices, size_t capacity) {
    bool has_entered = ear_sound_system_enter();
    size_t count = list_devices(devices, capacity);
    ear_sound_system_leave(has_entered);
    return count;
}
