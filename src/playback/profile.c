#include "playback/profile.h"

#include "playback/state.h"
#include "playback/tree/runs.h"

enum {
    WORK_PER_STEP = 512
};

#define MUTED_GAIN 0.001F

/* For an inaudible play, a clue from here on is a bus, and one below is a distance. */
#define BUS_CLUE (1U << 31)

/* A virtual sound is not placed again at every move, so its own figure may be old. */
static float distance_of(const ear_playback *playback, const ear_play_state *play) {
    return ear_space_bearing_of_play(playback, play).distance_m;
}

/* What the buses from one up to the master do to a sound. */
typedef struct route {
    float gain;
    uint32_t muted_bus; /* these two may be EAR_NONE */
    uint32_t paused_bus;
} route;

static route route_from(const ear_playback *playback, uint32_t bus) {
    route way = {1, EAR_NONE, EAR_NONE};
    for (; bus != EAR_NONE; bus = playback->bank->buses[bus].parent) {
        float gain = playback->mixing.buses[bus].tone.gain;
        way.gain *= gain;
        way.muted_bus = gain < MUTED_GAIN ? bus : way.muted_bus;
        way.paused_bus = playback->bus_pauses[bus] > 0 ? bus : way.paused_bus;
    }
    return way;
}

static uint32_t inaudible_clue(const ear_play_state *play, route way, float distance_m) {
    if (way.muted_bus != EAR_NONE) {
        return BUS_CLUE + way.muted_bus;
    }
    bool is_beyond = play->command.far_m > 0 && distance_m >= play->command.far_m;
    return is_beyond ? (uint32_t)ear_clamp(distance_m * 100.0, 1, BUS_CLUE - 1) : 0;
}

uint32_t ear_play_clue(const ear_playback *playback, const ear_play_state *play,
                       ear_reason reason) {
    if (reason == EAR_REASON_INAUDIBLE && play->sounds.count > 0) {
        route way = route_from(playback, playback->sounds[play->sounds.first].run->bus);
        return inaudible_clue(play, way, distance_of(playback, play));
    }
    return reason == EAR_REASON_NO_CASE ? play->no_case_clue : play->limiting_bus;
}

static const char *bus_name(const ear_bank *bank, uint32_t bus) {
    return bus < bank->header->buses.count ? ear_bank_text(bank, bank->buses[bus].name) : NULL;
}

/* The bus may be one of an earlier bank, if the play has been held since before a reload. */
static ear_cause limit_cause(const ear_bank *bank, const ear_bank_event *event, uint32_t bus) {
    bool is_of_bus = bus < bank->header->buses.count && bank->buses[bus].limit.count > 0;
    const ear_bank_limit *limit = is_of_bus ? &bank->buses[bus].limit : &event->limit;
    return (ear_cause){is_of_bus ? bus_name(bank, bus) : NULL, limit->count,
                       limit->is_per_object != 0};
}

static ear_cause no_case_cause(const ear_bank *bank, uint32_t clue) {
    uint32_t values = bank->header->values.count;
    if (clue < values) {
        return (ear_cause){.name = ear_bank_text(bank, bank->values[clue].name)};
    }
    bool is_switch = clue - values < bank->header->switches.count;
    return (ear_cause){.name = is_switch ? ear_bank_text(bank, bank->switches[clue - values].name)
                                         : NULL};
}

static ear_cause time_cause(ear_ticks ticks) {
    return (ear_cause){.amount = (ear_nearest_frame(ticks) + 24) / (EAR_CLOCK_HZ / 1000)};
}

ear_cause ear_cause_of(const ear_bank *bank, uint32_t event, ear_reason reason, uint32_t clue) {
    switch (event != EAR_NONE ? reason : EAR_REASON_NONE) {
    case EAR_REASON_LIMIT:
    case EAR_REASON_STOLEN:
        return limit_cause(bank, &bank->events[event], clue);
    case EAR_REASON_NO_CASE:
        return no_case_cause(bank, clue);
    case EAR_REASON_INAUDIBLE:
        return clue >= BUS_CLUE ? (ear_cause){.name = bus_name(bank, clue - BUS_CLUE)}
                                : (ear_cause){.amount = clue};
    case EAR_REASON_LATE:
        return time_cause(bank->events[event].patience_ticks);
    case EAR_REASON_COOLDOWN:
        return time_cause(bank->events[event].cooldown_ticks);
    case EAR_REASON_VOICES:
        return (ear_cause){.amount = bank->settings->voices};
    default:
        return (ear_cause){0};
    }
}

typedef struct verdict {
    ear_row_state state;
    ear_reason reason;
    uint32_t clue; /* if it is paused or muted, the bus or EAR_NONE */
} verdict;

/* A switch that follows its value gives no notice when it has no case, but falls silent. */
static verdict judge_rest(const ear_playback *playback, const ear_play_state *play) {
    const ear_bank *bank = playback->bank;
    const ear_run *run = play->root;
    while (run->children) {
        run = run->children;
    }
    if (run->node->kind == EAR_NODE_SWITCH) {
        uint32_t value = ear_switch_value(playback, play, run->node);
        if (ear_switch_case(bank, run->node, value) == EAR_NONE) {
            return (verdict){.state = EAR_ROW_RESTING,
                             .reason = EAR_REASON_NO_CASE,
                             .clue = ear_no_case_clue(bank, run->node, value)};
        }
    }
    return (verdict){.state = EAR_ROW_RESTING};
}

static verdict judge_sound(const ear_sound *sound, route way, float distance_m) {
    const ear_play_state *play = sound->play;
    if (play->standing == EAR_STANDING_OUTRANKED) {
        return (verdict){EAR_ROW_VIRTUAL, EAR_REASON_LIMIT, play->limiting_bus};
    }
    if (sound->claim == EAR_CLAIM_WAITING) {
        return (verdict){.state = EAR_ROW_VIRTUAL, .reason = EAR_REASON_VOICES};
    }
    if (sound->claim != EAR_CLAIM_GRANTED) {
        return (verdict){EAR_ROW_VIRTUAL, EAR_REASON_INAUDIBLE,
                         inaudible_clue(play, way, distance_m)};
    }
    if (!sound->voice && sound->told_lack != EAR_REASON_NONE) {
        return (verdict){.state = EAR_ROW_STARVED, .reason = (ear_reason)sound->told_lack};
    }
    if (way.muted_bus != EAR_NONE) {
        return (verdict){.state = EAR_ROW_MUTED, .clue = way.muted_bus};
    }
    return (verdict){.state = ear_play_is_stopping(play) ? EAR_ROW_FADING : EAR_ROW_REAL};
}

static verdict judge(const ear_playback *playback, const ear_play_state *play,
                     const ear_sound *sound, route way, float distance_m) {
    if (play->is_paused) {
        return (verdict){.state = EAR_ROW_PAUSED,
                         .clue = play->pauses > 0 ? EAR_NONE : way.paused_bus};
    }
    if (play->standing == EAR_STANDING_QUEUED) {
        return (verdict){EAR_ROW_QUEUED, EAR_REASON_LIMIT, play->limiting_bus};
    }
    bool is_due = sound && ear_sound_is_due(sound);
    if (play->awaits_grid && playback->frame < play->grid_frame && (play->is_stalled || !is_due)) {
        return (verdict){.state = EAR_ROW_SYNCING};
    }
    if (play->is_stalled) {
        return (verdict){.state = EAR_ROW_LOADING};
    }
    return is_due ? judge_sound(sound, way, distance_m) : judge_rest(playback, play);
}

static const char *file_of(const ear_bank *bank, const ear_sound *sound) {
    const ear_bank_clip *clip = sound->cursor.clip;
    return ear_bank_text(bank, clip ? bank->files[clip->file].path : sound->run->node->subject);
}

static void add_row(ear_census *census, const ear_playback *playback, const ear_play_state *play,
                    const ear_sound *sound) {
    if (census->count == census->capacity) {
        census->left_out++;
        return;
    }
    const ear_bank *bank = playback->bank;
    uint32_t bus = (sound ? sound->run : play->root)->bus;
    route way = route_from(playback, bus);
    bool is_placed = sound && (sound->voice || sound->run->is_shaped) && sound->is_audible;
    float distance_m = is_placed ? sound->distance_m : distance_of(playback, play);
    verdict found = judge(playback, play, sound, way, distance_m);
    bool is_of_bus = found.state == EAR_ROW_PAUSED || found.state == EAR_ROW_MUTED;
    census->rows[census->count++] = (ear_census_row){
        .instance = play->command.instance,
        .object = play->command.object,
        .event = ear_bank_text(bank, play->event->name),
        .file = sound ? file_of(bank, sound) : NULL,
        .bus = bus_name(bank, bus),
        .cause = is_of_bus ? (ear_cause){.name = bus_name(bank, found.clue)}
                           : ear_cause_of(bank, play->command.subject, found.reason, found.clue),
        .gain = sound && ear_sound_is_due(sound) ? sound->tone.gain * way.gain : 0,
        .distance_m = distance_m,
        .far_m = play->command.far_m,
        .priority = play->priority,
        .state = (uint8_t)found.state,
        .reason = (uint8_t)found.reason,
    };
}

static void add_play(ear_census *census, const ear_playback *playback, const ear_play_state *play) {
    const ear_sound *upcoming = NULL;
    bool is_any_due = false;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        const ear_sound *sound = &playback->sounds[index];
        if (ear_sound_is_due(sound)) {
            is_any_due = true;
            add_row(census, playback, play, sound);
        } else if (!upcoming && !sound->run->is_scout) {
            upcoming = sound;
        }
    }
    if (!is_any_due) {
        add_row(census, playback, play, upcoming);
    }
}

/* It goes by place in the pool, which unlike a list cannot change under it between steps. */
bool ear_census_continue(ear_census *census, const ear_playback *playback) {
    uint32_t end = playback->play_pool.touched;
    for (uint32_t work = 0; work < WORK_PER_STEP && census->next_play < end;) {
        uint32_t index = census->next_play++;
        const ear_play_state *play = &playback->plays[index];
        if (playback->all_plays.has[index] && play->root) {
            add_play(census, playback, play);
        }
        work += play->sounds.count > 1 ? play->sounds.count : 1;
    }
    return census->next_play >= end;
}
