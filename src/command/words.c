#include "base/maths.h"

#include <earshot/notices.h>

static const char *word_at(const char *const *words, size_t count, unsigned index) {
    return index < count ? words[index] : "";
}

const char *ear_notice_type_name(ear_notice_type type) {
    static const char *const words[EAR_NOTICE_TYPE_COUNT] = {
        [EAR_NOTICE_START] = "start",     [EAR_NOTICE_END] = "end",
        [EAR_NOTICE_REFUSED] = "refused", [EAR_NOTICE_SKIPPED] = "skipped",
        [EAR_NOTICE_LOAD] = "load",       [EAR_NOTICE_UNLOAD] = "unload",
        [EAR_NOTICE_LOADED] = "loaded",   [EAR_NOTICE_UNDERRUN] = "underrun",
        [EAR_NOTICE_ERROR] = "error",     [EAR_NOTICE_RESIDENT] = "resident",
        [EAR_NOTICE_PLAYING] = "playing", [EAR_NOTICE_REPORT] = "report",
        [EAR_NOTICE_VIRTUAL] = "virtual", [EAR_NOTICE_REAL] = "real",
        [EAR_NOTICE_BEAT] = "beat",       [EAR_NOTICE_CUE_SOON] = "cue_soon",
        [EAR_NOTICE_CUE] = "cue",         [EAR_NOTICE_CUE_END] = "cue_end",
        [EAR_NOTICE_SAVED] = "saved",     [EAR_NOTICE_RELOADED] = "reloaded",
        [EAR_NOTICE_DEVICE] = "device",
    };
    return word_at(words, EAR_COUNT_OF(words), (unsigned)type);
}

const char *ear_reason_name(ear_reason reason) {
    static const char *const words[EAR_REASON_COUNT] = {
        [EAR_REASON_NONE] = "",
        [EAR_REASON_FINISHED] = "finished",
        [EAR_REASON_STOPPED] = "stopped",
        [EAR_REASON_NO_CASE] = "no_case",
        [EAR_REASON_LATE] = "late",
        [EAR_REASON_BUDGET] = "budget",
        [EAR_REASON_INSTANCES] = "instances",
        [EAR_REASON_UNKNOWN] = "unknown",
        [EAR_REASON_UNREADABLE] = "unreadable",
        [EAR_REASON_DAMAGED] = "damaged",
        [EAR_REASON_NOT_LOADED] = "not_loaded",
        [EAR_REASON_OBJECTS] = "objects",
        [EAR_REASON_STOLEN] = "stolen",
        [EAR_REASON_LIMIT] = "limit",
        [EAR_REASON_COOLDOWN] = "cooldown",
        [EAR_REASON_VOICES] = "voices",
        [EAR_REASON_INAUDIBLE] = "inaudible",
        [EAR_REASON_UNREGISTERED] = "unregistered",
        [EAR_REASON_FULL] = "full",
    };
    return word_at(words, EAR_COUNT_OF(words), (unsigned)reason);
}

const char *ear_result_text(ear_result result) {
    static const char *const words[] = {
        [EAR_OK] = "no error",
        [EAR_ERROR_ARGUMENT] = "an argument is missing, not finite or out of range",
        [EAR_ERROR_UNKNOWN] = "the bank has no such name",
        [EAR_ERROR_STALE] = "the play has ended, or the object was removed",
        [EAR_ERROR_FULL] = "too many commands are waiting; raise ear_config.commands",
        [EAR_ERROR_WRITE] = "the capture cannot be written",
        [EAR_ERROR_MEMORY] = "out of memory",
        [EAR_ERROR_READ] = "the bank cannot be read",
        [EAR_ERROR_NOT_A_BANK] = "the file is not an Earshot bank",
        [EAR_ERROR_VERSION] = "a newer Earshot made the bank or the save",
        [EAR_ERROR_DAMAGED] = "the bank or the save is damaged or cut short",
        [EAR_ERROR_TIMEOUT] = "the audio thread is not running",
        [EAR_ERROR_LINK] = "the link cannot have its port, or a private folder for its token",
        [EAR_ERROR_UNSUPPORTED] = "this library was built without that feature",
    };
    return word_at(words, EAR_COUNT_OF(words), (unsigned)result);
}
