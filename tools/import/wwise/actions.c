#include "import/wwise/actions.h"

static const char *const BUS_TAGS[] = {"Bus", "AuxBus", NULL};

void add_command(const action_call *call, bool takes_object, bool takes_fade, const char *format,
                 ...) {
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    double fade_s = number_of(call->action, "FadeTime", 0);
    if (takes_fade && fade_s > 0) {
        g_autoptr(json_t) time = yaml_time(fade_s);
        g_string_append_printf(text, " fade=%s", json_string_value(time));
    }
    if (takes_object &&
        (choice_of(call->action, "Scope", 0) != 0 || call->type == ACTION_SET_STATE)) {
        g_string_append(text, " on=global");
    }
    json_array_append_new(call->deeds->content, json_string(text->str));
}

static bool is_for_all(int type) {
    return type == ACTION_STOP_ALL || type == ACTION_PAUSE_ALL || type == ACTION_RESUME_ALL ||
           type == ACTION_SEEK_ALL || type == ACTION_UNMUTE_ALL ||
           type == ACTION_RESET_VOLUME_ALL || type == ACTION_RESET_PITCH_ALL;
}

/* A command reaches a whole play, where an action reaches one object within it. */
static void report_parts(const action_call *call, const char *verb) {
    conversion *job = call->index->job;
    for (const element *above = owner_of(call->target); above; above = owner_of(above)) {
        const GPtrArray *events = g_hash_table_lookup(call->index->targeters, above);
        if (events) {
            APPROXIMATE(job, call->action, "its %s does not reach '%s' within the event '%s'", verb,
                        call->target->name, name_of(job, events->pdata[0]));
        }
    }
}

static void report_excess(const action_call *call, const char *verb, const element *event) {
    conversion *job = call->index->job;
    g_autoptr(GPtrArray) actions = members_of(event);
    job->steps += actions->len;
    for (guint i = 0; i < actions->len; i++) {
        const element *played =
            choice_of(actions->pdata[i], "ActionType", ACTION_PLAY) == ACTION_PLAY
                ? follow(job, reference_of(actions->pdata[i], "Target"))
                : NULL;
        if (played && !is_within(played, call->target)) {
            APPROXIMATE(job, call->action, "its %s reaches all that the event '%s' plays", verb,
                        name_of(job, event));
            return;
        }
    }
}

static void spare_own_play(const action_call *call, bool is_needed) {
    if (is_needed) {
        json_object_set_new(call->deeds->details, "others", json_string("true"));
    }
}

void command_targets(const action_call *call, const char *verb, const char *options,
                     bool takes_fade) {
    conversion *job = call->index->job;
    if (is_for_all(call->type) || is_one_of(call->target, BUS_TAGS)) {
        const char *bus = is_for_all(call->type) ? "master" : name_of(job, call->target);
        /* In Wwise, what starts on a paused bus does not wait. */
        bool holds = g_str_equal(verb, "pause") || g_str_equal(verb, "resume");
        if (bus) {
            add_command(call, true, takes_fade, "%s bus=%s%s", verb, command_word(job, bus),
                        options);
            spare_own_play(call, holds || call->comes_before_play);
        }
        return;
    }
    const GPtrArray *events = g_hash_table_lookup(call->index->players, call->target);
    guint count = events && spend_commands(job, events->len, call->action) ? events->len : 0;
    for (guint i = 0; i < count; i++) {
        const element *event = events->pdata[i];
        add_command(call, true, takes_fade, "%s %s%s", verb, command_word(job, name_of(job, event)),
                    options);
        spare_own_play(call, event == call->event && call->comes_before_play);
        if (event != call->target && job->steps < job->step_limit / 2) {
            report_excess(call, verb, event);
        }
    }
    report_parts(call, verb);
}

static void set_value(const action_call *call) {
    conversion *job = call->index->job;
    const element *group = owner_of(call->target);
    const char *value = name_of(job, call->target);
    if ((is_a(group, "StateGroup") || is_a(group, "SwitchGroup")) && value) {
        add_command(call, true, false, "set %s=%s", command_word(job, name_of(job, group)),
                    command_word(job, value));
    } else if (call->target) {
        problem_about(job->problems, PROBLEM_MALFORMED, call->action,
                      "'%s' is no switch or state, and is not set", call->target->name);
    }
}

static void set_parameter(const action_call *call) {
    conversion *job = call->index->job;
    const char *name = is_a(call->target, "GameParameter") ? name_of(job, call->target) : NULL;
    if (!name || g_str_equal(name, DISTANCE_PARAMETER) ||
        choice_of(call->action, "AbsoluteOrRelative", 0) != 0) {
        LEAVE_OUT(job, call->action, "only a game's own parameter can be set, and only outright");
        return;
    }
    if (number_of(call->action, "FadeTime", 0) > 0) {
        APPROXIMATE(job, call->action, "'%s' changes by its own glide, without this fade", name);
    }
    if (call->type == ACTION_RESET_PARAMETER) {
        add_command(call, true, false, "unset %s", command_word(job, name));
    } else {
        add_command(
            call, true, false, "set %s=%s", command_word(job, name),
            text_of_value(job, yaml_number(number_of(call->action, "GameParameterValue", 0))));
    }
}

static void seek(const action_call *call) {
    enum {
        BY_PERCENT,
        BY_TIME
    };
    conversion *job = call->index->job;
    bool is_by_time = choice_of(call->action, "SeekType", BY_PERCENT) == BY_TIME;
    span time_s = is_by_time ? span_of(job, call->action, "SeekTime", 0)
                             : span_of(job, call->action, "SeekPercent", 0);
    if (time_s.low != time_s.high || (!is_by_time && time_s.high != 0)) {
        LEAVE_OUT(job, call->action, "a seek by chance or by percent is left out; see `from`");
    } else {
        command_targets(call, "seek",
                        keep_text(job, " %s", text_of_value(job, yaml_time(time_s.low))), false);
    }
}

static void trigger(const action_call *call) {
    conversion *job = call->index->job;
    const GPtrArray *stingers = g_hash_table_lookup(call->index->stingers, call->target);
    if (stingers) {
        const char *name = name_of(job, stingers->pdata[0]);
        add_command(call, false, false, "play %s", command_word(job, name));
        if (stingers->len > 1) {
            APPROXIMATE(job, call->action, "it plays the stinger '%s', whatever the music", name);
        }
    }
}

static void pause_or_resume(const action_call *call, const char *verb) {
    if (number_of(call->action, "FadeTime", 0) > 0) {
        APPROXIMATE(call->index->job, call->action, "its %s has no fade", verb);
    }
    command_targets(call, verb, "", false);
}

void convert_action(const action_call *call) {
    conversion *job = call->index->job;
    if (part_of(call->action, "ActionException") ||
        first_child_of(child_of(call->action, "ExceptionList", NULL))) {
        APPROXIMATE(job, call->action, "its exceptions are not spared");
    }
    switch (call->type) {
    case ACTION_STOP:
    case ACTION_STOP_ALL:
        command_targets(call, "stop", "", true);
        break;
    case ACTION_PAUSE:
    case ACTION_PAUSE_ALL:
        pause_or_resume(call, "pause");
        break;
    case ACTION_RESUME:
    case ACTION_RESUME_ALL:
        pause_or_resume(call, "resume");
        break;
    case ACTION_BREAK:
        command_targets(call, "release", "", false);
        break;
    case ACTION_SEEK:
    case ACTION_SEEK_ALL:
        seek(call);
        break;
    case ACTION_SET_STATE:
    case ACTION_SET_SWITCH:
        set_value(call);
        break;
    case ACTION_SET_PARAMETER:
    case ACTION_RESET_PARAMETER:
        set_parameter(call);
        break;
    case ACTION_TRIGGER:
        trigger(call);
        break;
    default:
        if (!convert_mix_action(call)) {
            LEAVE_OUT(job, call->action, "its action of type %d has no counterpart", call->type);
        }
    }
}
