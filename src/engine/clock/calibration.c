#include "engine/clock/calibration.h"

#include "engine/state.h"

#include <math.h>
#include <string.h>

/* NaN fails the comparison. */
static bool is_in_range(double offset_s) {
    return fabs(offset_s) <= EAR_MAX_OFFSET_S;
}

bool ear_calibration_is_valid(const ear_calibration *table) {
    bool is_valid = table->count <= EAR_MAX_CALIBRATED_DEVICES;
    for (uint32_t i = 0; is_valid && i < table->count * EAR_OFFSET_COUNT; i++) {
        is_valid =
            is_in_range(table->devices[i / EAR_OFFSET_COUNT].offsets_s[i % EAR_OFFSET_COUNT]);
    }
    return is_valid;
}

/* The count, if the table lacks it. */
static uint32_t place_of(const ear_calibration *table, ear_id device) {
    uint32_t place = 0;
    while (place < table->count && table->devices[place].device != device) {
        place++;
    }
    return place;
}

/* New headphones change neither the controller nor the screen. */
static ear_device_offsets offsets_of(const ear_calibration *table, ear_id device) {
    uint32_t place = place_of(table, device);
    if (place < table->count) {
        return table->devices[place];
    }
    ear_device_offsets fresh = table->count > 0 ? table->devices[0] : (ear_device_offsets){0};
    fresh.device = device;
    fresh.offsets_s[EAR_OFFSET_AUDIO] = 0;
    return fresh;
}

double ear_calibration_offset_s(const ear_calibration *table, ear_id device, ear_offset offset) {
    return offsets_of(table, device).offsets_s[offset];
}

ear_result ear_clock_calibrate(ear_engine *engine, uint32_t offset, double time_s) {
    if (offset >= EAR_OFFSET_COUNT || !is_in_range(time_s)) {
        return EAR_ERROR_ARGUMENT;
    }
    ear_calibration *table = &engine->calibration;
    ear_device_offsets changed = offsets_of(table, engine->clock.calibrated_device);
    changed.offsets_s[offset] = time_s;
    uint32_t place = place_of(table, changed.device);
    if (place == EAR_MAX_CALIBRATED_DEVICES) {
        place--;
    } else if (place == table->count) {
        table->count++;
    }
    memmove(&table->devices[1], &table->devices[0], place * sizeof changed);
    table->devices[0] = changed;
    return EAR_OK;
}

ear_result ear_calibrate(ear_engine *engine, ear_offset offset, double time_s) {
    ear_command_data command = ear_default_command(EAR_COMMAND_CALIBRATE);
    command.index = offset;
    command.time_s = time_s;
    return ear_send(engine, &command, NULL);
}

double ear_get_offset(ear_engine *engine, ear_offset offset) {
    if (!engine || (unsigned)offset >= EAR_OFFSET_COUNT) {
        return 0;
    }
    ear_mutex_lock(engine->mutex);
    double offset_s =
        ear_calibration_offset_s(&engine->calibration, engine->clock.calibrated_device, offset);
    ear_mutex_unlock(engine->mutex);
    return offset_s;
}
