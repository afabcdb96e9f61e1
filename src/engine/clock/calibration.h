/* The player's offsets, for each output device. All of it needs the engine's mutex held. */
#ifndef EAR_ENGINE_CLOCK_CALIBRATION_H
#define EAR_ENGINE_CLOCK_CALIBRATION_H

#include <earshot/music.h>

#define EAR_OFFSET_COUNT 3
#define EAR_MAX_CALIBRATED_DEVICES 16

typedef struct ear_device_offsets {
    ear_id device;                      /* ear_id_of its id; EAR_NO_ID for an output with none */
    double offsets_s[EAR_OFFSET_COUNT]; /* by ear_offset */
} ear_device_offsets;

/* What saved options hold. The device calibrated last comes first, and the oldest is forgotten. */
typedef struct ear_calibration {
    ear_device_offsets devices[EAR_MAX_CALIBRATED_DEVICES];
    uint32_t count;
} ear_calibration;

/* Whether the count and every offset are in range, which a table from a save must be. */
bool ear_calibration_is_valid(const ear_calibration *table);

/* A device that the table lacks has no audio offset, and the latest input and video offsets. */
double ear_calibration_offset_s(const ear_calibration *table, ear_id device, ear_offset offset);

/* EAR_COMMAND_CALIBRATE, for the device in use. Fails with EAR_ERROR_ARGUMENT. */
ear_result ear_clock_calibrate(ear_engine *engine, uint32_t offset, double time_s);

/* To save the options, read engine->calibration. To restore them, assign a valid table to it. */

#endif
