/* Notices, when they are heard. */
#include "engine/state.h"

bool ear_poll_heard(ear_engine *engine, ear_notice *notice) {
    if (!engine || !notice) {
        return false;
    }
    ear_mutex_lock(engine->mutex);
    double heard_frame = ear_clock_frame(engine, EAR_TIME_HEARD);
    ear_engine_collect_notices(engine);
    const ear_notice_record *oldest =
        engine->notices.count > 0 ? ear_queue_at(&engine->notices, 0) : NULL;
    bool is_heard = oldest && (double)oldest->frame <= heard_frame;
    if (is_heard) {
        ear_engine_take_notice(engine, notice);
        notice->behind_s = (heard_frame - (double)notice->frame) / EAR_CLOCK_HZ;
    }
    ear_mutex_unlock(engine->mutex);
    return is_heard;
}
