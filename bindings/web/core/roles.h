/* The module's exports, beside the public API. An instance of the module plays one role, on one
 * thread, and reads the bank through ear_host_read. Nothing is freed: JavaScript drops the whole
 * instance. Each `open` gives NULL if memory is short, or the bank does not open. */
#ifndef EAR_WEB_ROLES_H
#define EAR_WEB_ROLES_H

#include "core/bridge.h"

#include <earshot/earshot.h>

/* ---- The page: the callers' side of an engine ---- */

typedef struct ear_page ear_page;

/* It brings its own reader, timer and output. */
ear_page *ear_page_open(const ear_config *config, ear_result *result);
ear_engine *ear_page_engine(const ear_page *page);
ear_bridge *ear_page_bridge(ear_page *page);
uint32_t ear_page_play_slots(const ear_page *page);
bool ear_page_has_object(const ear_page *page, ear_object object);
void ear_page_unpack(ear_page *page);

/* The page can know this before a parcel tells it, as it must after a long frame. */
void ear_page_note_mixed(ear_page *page, double pulled_frames);

ear_simd ear_page_simd(const ear_page *page);

/* NULL for an unknown bus. */
const ear_meter *ear_page_meter(const ear_page *page, ear_id bus);

/* The `what` of the notice that will answer this load, or NULL if it cannot be sent. */
const char *ear_page_load_name(const ear_page *page, const ear_command_data *load);

/* ---- The worklet: playback and the mixer ---- */

typedef struct ear_worklet ear_worklet;

/* The arguments are those of the page's engine. */
ear_worklet *ear_worklet_open(uint32_t rate_hz, uint32_t objects, uint32_t commands,
                              uint32_t play_slots, uint64_t seed, ear_simd simd);
ear_bridge *ear_worklet_page_bridge(ear_worklet *worklet);
ear_bridge *ear_worklet_worker_bridge(ear_worklet *worklet);

/* As ear_pull. It never allocates. */
void ear_worklet_pull(ear_worklet *worklet, float *stereo, size_t frames);

/* For while nothing pulls: does all that falls due before the next step is mixed. */
void ear_worklet_settle(ear_worklet *worklet);

size_t ear_worklet_pack_for_page(ear_worklet *worklet);
size_t ear_worklet_pack_for_worker(ear_worklet *worklet);

/* False if there is no memory for its samples, after which the worklet must not be used. */
bool ear_worklet_unpack_media(ear_worklet *worklet);

/* ---- The worker: the loader ---- */

typedef struct ear_worker ear_worker;

ear_worker *ear_worker_open(uint64_t memory_bytes, ear_result *result);
ear_bridge *ear_worker_bridge(ear_worker *worker);
void ear_worker_unpack(ear_worker *worker);

/* Works until the loader is idle or a parcel is full. Returns its size, or 0 if it has no news. */
size_t ear_worker_pack(ear_worker *worker);

/* As ear_is_ready and ear_event_files. */
bool ear_worker_is_ready(ear_worker *worker, ear_id event);
size_t ear_worker_event_files(ear_worker *worker, ear_id event, ear_file_info *files,
                              size_t capacity);

/* ---- The layout of the public structs, so that JavaScript keeps no copy of it ---- */

typedef struct ear_member {
    const char *owner; /* NULL ends the list */
    const char *name;
    const char *type;
    uint32_t offset_bytes;
    uint32_t owner_bytes;
} ear_member;

const ear_member *ear_members(void);

#endif
