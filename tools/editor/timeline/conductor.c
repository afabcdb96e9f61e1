#include "editor/timeline/conductor.h"

#include "editor/timeline/draft_bank.h"

#include <math.h>

/* Long enough to ride out a busy machine, and short enough that an edit is heard as it is made. */
#define FORESIGHT_FRAMES 7200   /* 150 ms */
#define START_DELAY_FRAMES 1440 /* 30 ms */

static int64_t mixed_frame(const conductor *lead) {
    return llround(ear_get_time(lead->engine, EAR_TIME_MIXED) * EAR_CLOCK_HZ);
}

static float pitch_st(const conductor *lead) {
    return (float)(12 * log2(lead->settings.speed));
}

static void send_at(conductor *lead, ear_command_type type, song_anchor when) {
    ear_command_data command = ear_default_command(type);
    command.instance = lead->play;
    command.frame = when.frame;
    command.time_s = when.song_s;
    ear_send(lead->engine, &command, NULL);
}

/* The clicks that are on their way are refused once their object has gone. */
void conductor_stop(conductor *lead) {
    if (lead->clicker.bits == EAR_GLOBAL.bits) {
        return;
    }
    ear_stop(lead->engine, lead->play, EAR_DEFAULT_FADE);
    send_at(lead, EAR_COMMAND_STOP, lead->jump); /* in case it has not begun yet */
    ear_remove_object(lead->engine, lead->clicker);
    lead->clicker = EAR_GLOBAL;
    lead->is_running = false;
}

void conductor_start(conductor *lead, const char *event, double from_s) {
    conductor_stop(lead);
    lead->last_play = lead->play;
    lead->clicker = ear_create_object(lead->engine);
    lead->jump = (song_anchor){mixed_frame(lead) + START_DELAY_FRAMES, from_s};
    lead->clicked_until_s = from_s;
    ear_command_data play = ear_default_command(EAR_COMMAND_PLAY);
    play.name = ear_id_of(event);
    play.frame = lead->jump.frame;
    play.time_s = from_s;
    play.pitch_st = pitch_st(lead);
    lead->is_running = ear_send(lead->engine, &play, &lead->play) == EAR_OK;
}

void conductor_set(conductor *lead, transport_settings settings) {
    bool changes_speed = settings.speed != lead->settings.speed;
    lead->settings = settings;
    if (lead->is_running && changes_speed) {
        ear_command_data tune = ear_default_command(EAR_COMMAND_TUNE);
        tune.instance = lead->play;
        tune.frame = MAX(lead->jump.frame, mixed_frame(lead));
        tune.pitch_st = pitch_st(lead);
        ear_send(lead->engine, &tune, NULL);
    }
}

/* False while the song waits for its media. */
static bool find_anchor(conductor *lead, song_anchor *anchor) {
    ear_position position;
    do {
        anchor->frame = mixed_frame(lead);
        position = ear_get_position(lead->engine, lead->play, EAR_TIME_MIXED);
    } while (anchor->frame != mixed_frame(lead));
    anchor->song_s = position.song_s;
    lead->is_running = position.status != EAR_STATUS_GONE;
    if (anchor->frame <= lead->jump.frame) {
        *anchor = lead->jump;
        return lead->is_running;
    }
    return position.speed > 0;
}

static int64_t frame_of(const conductor *lead, song_anchor anchor, double song_s) {
    return anchor.frame + llround((song_s - anchor.song_s) / lead->settings.speed * EAR_CLOCK_HZ);
}

static guint first_click_from(const GArray *clicks_s, double from_s) {
    guint low = 0;
    for (guint high = clicks_s->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(clicks_s, double, middle) < from_s) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* The notes of a chord share one click. */
static void send_clicks(conductor *lead, song_anchor anchor, double until_s) {
    const GArray *clicks_s = lead->clicks_s;
    ear_command_data click = ear_default_command(EAR_COMMAND_PLAY);
    click.name = ear_id_of(DRAFT_CLICK);
    click.object = lead->clicker;
    for (guint i = clicks_s ? first_click_from(clicks_s, lead->clicked_until_s) : 0;
         clicks_s && i < clicks_s->len && g_array_index(clicks_s, double, i) < until_s; i++) {
        int64_t frame = MAX(frame_of(lead, anchor, g_array_index(clicks_s, double, i)), 0);
        if (frame != click.frame) {
            click.frame = frame;
            ear_send(lead->engine, &click, NULL);
        }
    }
    lead->clicked_until_s = MAX(lead->clicked_until_s, until_s);
}

void conductor_tick(conductor *lead) {
    song_anchor anchor;
    if (!lead->is_running || !find_anchor(lead, &anchor)) {
        return;
    }
    const transport_settings *settings = &lead->settings;
    int64_t now = mixed_frame(lead);
    double ahead_s = (double)(now + FORESIGHT_FRAMES - anchor.frame) / EAR_CLOCK_HZ;
    double horizon_s = anchor.song_s + ahead_s * settings->speed;
    send_clicks(lead, anchor, MIN(horizon_s, settings->end_s));
    if (horizon_s < settings->end_s) {
        return;
    }
    int64_t end_frame = frame_of(lead, anchor, settings->end_s);
    end_frame = MAX(end_frame, MAX(anchor.frame, now) + 1);
    lead->jump = (song_anchor){end_frame, settings->loop_start_s};
    send_at(lead, settings->loops ? EAR_COMMAND_SEEK : EAR_COMMAND_STOP, lead->jump);
    lead->clicked_until_s = settings->loop_start_s;
    lead->is_running = settings->loops;
}

bool conductor_time_of_input(const conductor *lead, double timestamp_s, double *song_s) {
    return ear_song_time_of_input(lead->engine, lead->last_play, timestamp_s, song_s) == EAR_OK ||
           ear_song_time_of_input(lead->engine, lead->play, timestamp_s, song_s) == EAR_OK;
}
