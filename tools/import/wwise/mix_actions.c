/* Actions that set and reset levels: snapshots on a bus, and `tune` on anything else. */
#include "import/wwise/actions.h"

typedef struct mix_change {
    const char *word;     /* in a snapshot's name */
    const char *property; /* of the action; NULL for a mute */
    tone_kind tone;
    action_type set;
    action_type reset;
    action_type reset_all;
} mix_change;

static const mix_change CHANGES[] = {
    {"muted", NULL, TONE_VOLUME, ACTION_MUTE, ACTION_UNMUTE, ACTION_UNMUTE_ALL},
    {"volume", "Volume", TONE_VOLUME, ACTION_SET_BUS_VOLUME, ACTION_RESET_BUS_VOLUME,
     ACTION_RESET_BUS_VOLUME_ALL},
    {"voices", "Volume", TONE_VOLUME, ACTION_SET_VOLUME, ACTION_RESET_VOLUME,
     ACTION_RESET_VOLUME_ALL},
    {"pitch", "Pitch", TONE_PITCH, ACTION_SET_PITCH, ACTION_RESET_PITCH, ACTION_RESET_PITCH_ALL},
    {"lowpass", "Lowpass", TONE_LOWPASS, ACTION_SET_LOWPASS, ACTION_RESET_LOWPASS,
     ACTION_RESET_LOWPASS_ALL},
    {"highpass", "Highpass", TONE_HIGHPASS, ACTION_SET_HIGHPASS, ACTION_RESET_HIGHPASS,
     ACTION_RESET_HIGHPASS_ALL},
};

static const mix_change *change_of(int type) {
    for (size_t i = 0; i < G_N_ELEMENTS(CHANGES); i++) {
        const mix_change *change = &CHANGES[i];
        if (type == (int)change->set || type == (int)change->reset ||
            type == (int)change->reset_all) {
            return change;
        }
    }
    return NULL;
}

static double amount_of(const action_call *call, const mix_change *change) {
    if (call->type != (int)change->set) {
        return 0;
    }
    double amount = change->property ? number_of(call->action, change->property, 0) : OFF_DB;
    return change->tone == TONE_PITCH ? amount / 100 : amount;
}

/* NULL unless the target is a bus that can take the change. */
static const char *bus_of(const action_call *call, const mix_change *change) {
    bool is_bus = is_a(call->target, "Bus") || is_a(call->target, "AuxBus");
    return is_bus && change->tone != TONE_PITCH ? name_of(call->index->job, call->target) : NULL;
}

/* Actions that do the same share a snapshot. NULL for one that changes nothing. */
static const char *snapshot_of(const action_call *call, const mix_change *change) {
    conversion *job = call->index->job;
    const char *bus = bus_of(call, change);
    double amount = amount_of(call, change);
    if (!bus || amount == 0 || (amount < 0 && change->tone != TONE_VOLUME)) {
        return NULL;
    }
    const char *value = text_of_value(job, tone_value(change->tone, amount));
    const char *family = keep_text(job, "%s.%s", bus, change->word);
    const char *wanted = change->property ? keep_text(job, "%s.%s", family, value) : family;
    const char *key = keep_text(job, "snapshot %s", wanted);
    const char *name = g_hash_table_lookup(job->made, key);
    if (!name) {
        name = claim_name(job, job->taken[SECTION_SNAPSHOTS], wanted);
        g_hash_table_insert(job->made, (void *)key, (void *)name);
        add_project_entry(job, SECTION_SNAPSHOTS, call->target, name,
                          json_pack("{s{ss}}", bus,
                                    change->tone == TONE_VOLUME ? "volume" : change->word, value));
        add_to_list(job, call->index->snapshots, family, name);
        add_to_list(job, call->index->snapshots, change->word, name);
    }
    return name;
}

void index_mix_action(const action_call *call) {
    const mix_change *change = change_of(call->type);
    if (change) {
        snapshot_of(call, change);
    }
}

/* A new setting replaces the last, so the others of its family go off. */
static void switch_snapshots(const action_call *call, const mix_change *change,
                             const char *family) {
    conversion *job = call->index->job;
    const char *own = snapshot_of(call, change);
    const GPtrArray *names = g_hash_table_lookup(call->index->snapshots, family);
    guint count = names && spend_commands(job, names->len, call->action) ? names->len : 0;
    for (guint i = 0; i < count; i++) {
        add_command(call, false, true, "snapshot %s %s", command_word(job, names->pdata[i]),
                    names->pdata[i] == own ? "on" : "off");
    }
}

bool convert_mix_action(const action_call *call) {
    conversion *job = call->index->job;
    const mix_change *change = change_of(call->type);
    if (!change) {
        return false;
    }
    const char *bus = bus_of(call, change);
    if (choice_of(call->action, "AbsoluteOrRelative", 0) != 0) {
        APPROXIMATE(job, call->action, "its relative change does not add to earlier ones");
    }
    if (call->type == (int)change->reset_all) {
        switch_snapshots(call, change, change->word);
    } else if (bus) {
        switch_snapshots(call, change, keep_text(job, "%s.%s", bus, change->word));
    }
    if (bus || change->set == ACTION_SET_BUS_VOLUME) {
        return true;
    }
    if (change->tone == TONE_VOLUME || change->tone == TONE_PITCH) {
        APPROXIMATE(job, call->action, "it changes only what is playing, and without a fade");
        const char *value = text_of_value(job, tone_value(change->tone, amount_of(call, change)));
        action_call for_all = *call;
        for_all.comes_before_play = false;
        command_targets(
            &for_all, "tune",
            keep_text(job, " %s=%s", change->tone == TONE_PITCH ? "pitch" : "volume", value),
            false);
    } else if (call->type != (int)change->reset_all) {
        LEAVE_OUT(job, call->action, "its change of a filter is left out, as it is not on a bus");
    }
    return true;
}
