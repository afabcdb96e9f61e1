#include "scene/trouble.h"

struct trouble_log {
    const audio_bank *audio;
    const scene *script;
    GHashTable *said; /* a set of messages */
};

static const char *const EXPLANATIONS[EAR_REASON_COUNT] = {
    [EAR_REASON_NO_CASE] = "a switch has no value, or no case for its value",
    [EAR_REASON_LATE] = "the media took longer than 'patience'; load it earlier",
    [EAR_REASON_BUDGET] = "the media does not fit the 'memory' setting",
    [EAR_REASON_INSTANCES] = "more is playing than the 'instances' setting allows",
    [EAR_REASON_UNREADABLE] = "its media cannot be read from the bank",
    [EAR_REASON_DAMAGED] = "its media in the bank is damaged; build the bank again",
    [EAR_REASON_NOT_LOADED] = "it is not loaded at this time, and each unload needs a load first",
    [EAR_REASON_OBJECTS] = "too many values are set on objects",
    [EAR_REASON_FULL] = "too much happens at once",
};

trouble_log *trouble_log_new(const audio_bank *audio, const scene *script) {
    trouble_log *log = g_new(trouble_log, 1);
    *log =
        (trouble_log){audio, script, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return log;
}

void trouble_log_free(trouble_log *log) {
    if (log) {
        g_hash_table_unref(log->said);
        g_free(log);
    }
}

static const char *first_of(const char *wanted, const char *otherwise) {
    if (wanted) {
        return wanted;
    }
    return otherwise ? otherwise : "?";
}

/* NULL for a notice that is no trouble. */
static char *describe(const ear_notice *notice) {
    const char *reason = ear_reason_name(notice->reason);
    const char *cause = first_of(EXPLANATIONS[notice->reason], reason);
    const char *subject = first_of(notice->what, notice->event);
    if (notice->reason == EAR_REASON_LIMIT || notice->reason == EAR_REASON_COOLDOWN) {
        return NULL; /* the project asks for these */
    }
    if (notice->reason == EAR_REASON_UNREGISTERED) {
        return g_strdup_printf("'%s' is a game's own effect or source, so it is left out here",
                               subject);
    }
    switch (notice->type) {
    case EAR_NOTICE_SAVED:
        return notice->data ? NULL : g_strdup_printf("the save was not made: %s", cause);
    case EAR_NOTICE_ERROR:
        return g_strdup_printf("%s: %s", first_of(notice->file, subject), cause);
    case EAR_NOTICE_REFUSED:
        return g_strdup_printf("%s'%s' was refused as %s: %s", notice->what ? "the load of " : "",
                               subject, reason, cause);
    case EAR_NOTICE_SKIPPED:
        return g_strdup_printf("part of '%s' was skipped as %s: %s", subject, reason, cause);
    case EAR_NOTICE_UNDERRUN:
        return g_strdup_printf("'%s' has a gap: %s was not read in time", subject,
                               first_of(notice->file, subject));
    default:
        return NULL;
    }
}

/* The scene's last unload of that name up to then, or else the scene. */
static text_place place_of_unload(const scene *script, const ear_notice *notice) {
    text_place place = script->place;
    for (guint i = 0; i < script->commands->len; i++) {
        const scene_command *command = scene_command_at(script, i);
        if (command->data.type == EAR_COMMAND_UNLOAD && command->data.frame <= notice->frame &&
            command->data.name == notice->id && command->data.value == notice->value) {
            place = command->name.place;
        }
    }
    return place;
}

void trouble_note(trouble_log *log, const ear_notice *notice, scene_play play, diagnostics *list) {
    char *message = describe(notice);
    if (!message || !g_hash_table_add(log->said, message)) {
        return;
    }
    text_place place = play.command ? play.command->place : log->script->place;
    if (notice->reason == EAR_REASON_NOT_LOADED) {
        diagnose_error(list, place_of_unload(log->script, notice), "%s", message);
    } else if (notice->type == EAR_NOTICE_SAVED) {
        diagnose_error(list, place, "%s", message);
    } else if (notice->type == EAR_NOTICE_ERROR && notice->reason != EAR_REASON_UNREGISTERED) {
        diagnose_error(list, (text_place){log->audio->path, 0, 0}, "%s", message);
    } else {
        diagnose_warning(list, place, "%s", message);
    }
}

bool trouble_only_loops_remain(ear_stats stats) {
    return stats.looping > 0 && stats.instances <= stats.paused + stats.looping;
}

void trouble_never_ends(const scene *script, diagnostics *list) {
    diagnose_error(list, script->place,
                   "the scene would never end, because something still loops after its last "
                   "command: add a last line such as '%" G_GINT64_FORMAT "s end'",
                   scene_last_frame(script) / EAR_CLOCK_HZ + 10);
}
