#include "scene/trace.h"

#include <jansson.h>

struct trace {
    FILE *to;
    json_t *resident;
    json_t *playing;
};

trace *trace_new(FILE *to) {
    trace *log = g_new(trace, 1);
    *log = (trace){to, json_array(), json_array()};
    return log;
}

void trace_free(trace *log) {
    if (log) {
        json_decref(log->resident);
        json_decref(log->playing);
        g_free(log);
    }
}

static void put_number(json_t *line, const char *key, uint64_t number) {
    json_object_set_new(line, key, json_integer((json_int_t)number));
}

static void put_text(json_t *line, const char *key, const char *text) {
    if (text) {
        json_object_set_new(line, key, json_string(text));
    }
}

static void put_report(trace *log, json_t *line, const ear_notice *notice) {
    json_object_set_new(line, "resident", log->resident);
    put_number(line, "media_bytes", notice->bytes);
    put_number(line, "real_voices", notice->real_voices);
    put_number(line, "virtual_voices", notice->virtual_voices);
    json_object_set_new(line, "playing", log->playing);
    log->resident = json_array();
    log->playing = json_array();
}

static void put_cue(json_t *line, const ear_cue *cue) {
    put_number(line, "index", cue->index);
    put_text(line, "key", cue->key);
    put_text(line, "data", cue->data);
    json_object_set_new(line, "due", json_integer(cue->due_frame));
    json_object_set_new(line, "length", json_integer(cue->length_frames));
    json_object_set_new(line, "late", json_integer(cue->late_frames));
    if (cue->is_open) {
        json_object_set_new(line, "open", json_true());
    }
}

static void put_details(trace *log, json_t *line, const ear_notice *notice, scene_play play) {
    switch (notice->type) {
    case EAR_NOTICE_LOAD:
    case EAR_NOTICE_UNLOAD:
        put_number(line, "bytes", notice->bytes);
        break;
    case EAR_NOTICE_SAVED:
        put_text(line, "what", play.command ? play.command->file.text : NULL);
        put_number(line, "bytes", notice->bytes);
        break;
    case EAR_NOTICE_REPORT:
        put_report(log, line, notice);
        break;
    case EAR_NOTICE_BEAT:
        put_number(line, "bar", notice->bar);
        put_number(line, "beat", notice->beat);
        break;
    case EAR_NOTICE_CUE_SOON:
    case EAR_NOTICE_CUE:
    case EAR_NOTICE_CUE_END:
        put_cue(line, &notice->cue);
        break;
    default:
        break;
    }
}

static void write_line(trace *log, const ear_notice *notice, scene_play play) {
    json_t *line = json_object();
    put_number(line, "frame", (uint64_t)notice->frame);
    put_text(line, "type", ear_notice_type_name(notice->type));
    if (play.number > 0) {
        put_number(line, "handle", play.number);
    }
    put_text(line, "object", play.object);
    put_text(line, "name", play.label);
    put_text(line, "event", notice->event);
    put_text(line, "what", notice->what);
    put_text(line, "file", notice->file);
    if (notice->reason != EAR_REASON_NONE) {
        put_text(line, "reason", ear_reason_name(notice->reason));
    }
    put_details(log, line, notice, play);
    json_dumpf(line, log->to, 0);
    fputc('\n', log->to);
    json_decref(line);
}

void trace_add(trace *log, const ear_notice *notice, scene_play play) {
    if (notice->type == EAR_NOTICE_RESIDENT) {
        json_array_append_new(log->resident, json_string(notice->file));
    } else if (notice->type == EAR_NOTICE_PLAYING) {
        json_array_append_new(log->playing, json_string(notice->event));
    } else {
        write_line(log, notice, play);
    }
}
