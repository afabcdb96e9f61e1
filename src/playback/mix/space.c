#include "playback/mix/space.h"

#include "playback/state.h"

enum {
    /* Commands land on the host's blocks, so a velocity is taken over long enough to hide that. */
    VELOCITY_FRAMES = EAR_CLOCK_HZ / 10,
    OCCLUSION_GLIDE_FRAMES = EAR_CLOCK_HZ * 3 / 20,
};

#define SOUND_SPEED_M_S 343.0F
/* Anything faster has been put there, and has not travelled. */
#define FASTEST_M_S 170.0F
/* Within this, a sound moves to the middle and does not flip from ear to ear. */
#define HEAD_M 0.5F
/* Of the distance: under 1 dB. */
#define TRAVEL_SLACK 0.1F
#define FAR_SHORT_SLACK 0.5F
#define FURTHEST_TRAVEL_M 1e7F

static const ear_vector ahead = {0, 0, -1};

void ear_space_init(ear_space *space, ear_arena *arena, uint32_t play_count) {
    space->up = (ear_vector){0, 1, 0};
    space->right = (ear_vector){1, 0, 0};
    ear_heap_init(&space->plays_by_travel, arena, play_count);
}

static ear_vector forward_of(const ear_body *body) {
    return ear_vector_is_zero(body->forward) ? ahead : body->forward;
}

static void work_out_velocity(ear_body *body, int64_t frame) {
    int64_t frames = frame - body->anchor_frame;
    if (body->has_anchor && frames > 0 && frames < VELOCITY_FRAMES) {
        return;
    }
    if (body->has_anchor && frames > 0) {
        ear_vector velocity = ear_vector_scaled(ear_vector_between(body->anchor, body->position),
                                                (float)EAR_CLOCK_HZ / (float)frames);
        bool has_travelled = frames <= EAR_CLOCK_HZ && ear_vector_length(velocity) <= FASTEST_M_S;
        body->velocity = velocity;
        body->rest_frame = has_travelled ? frame + 2 * frames : frame;
    } else if (!body->has_anchor) {
        body->rest_frame = frame;
    }
    body->anchor = body->position;
    body->anchor_frame = frame;
    body->has_anchor = true;
}

static void move_body(ear_body *body, const ear_command_record *command, int64_t frame) {
    body->position = command->position;
    if (!ear_vector_is_zero(command->forward)) {
        body->forward = command->forward;
    }
    if (command->flags & EAR_FLAG_VELOCITY) {
        body->velocity = command->velocity;
        body->rest_frame = EAR_NEVER;
        body->has_anchor = false;
    } else {
        work_out_velocity(body, frame);
    }
}

static void disturb(ear_playback *playback, ear_play_state *play, bool needs_waking) {
    if (play->is_spatial) {
        ear_play_defer(playback, play, needs_waking || play->bends_in_space);
    }
}

static void disturb_plays(ear_playback *playback, const ear_object_state *object,
                          bool needs_waking) {
    EAR_FOR_EACH(index, &object->plays, playback->object_links) {
        disturb(playback, &playback->plays[index], needs_waking);
    }
}

void ear_space_move(ear_playback *playback, const ear_command_record *command) {
    ear_object_state *object = ear_objects_find(&playback->objects, command->object);
    if (object) {
        move_body(&object->body, command, playback->frame);
        disturb_plays(playback, object, false);
    }
}

void ear_space_occlude(ear_playback *playback, const ear_command_record *command) {
    ear_object_state *object = ear_objects_find(&playback->objects, command->object);
    if (object && object->occlusion.to != command->number) {
        ear_ramp_towards(&object->occlusion, command->number, playback->frame,
                         object->plays.count > 0 ? OCCLUSION_GLIDE_FRAMES : 0);
        disturb_plays(playback, object, true);
    }
}

static int64_t millimetres(float metres) {
    return (int64_t)(ear_clamp(metres, 0, FURTHEST_TRAVEL_M) * 1000);
}

void ear_space_move_listener(ear_playback *playback, const ear_command_record *command) {
    ear_space *space = &playback->space;
    float step_m =
        ear_vector_length(ear_vector_between(space->listener.position, command->position));
    space->travelled_mm += step_m > 0 ? millimetres(step_m) + 1 : 0;
    move_body(&space->listener, command, playback->frame);
    if (!ear_vector_is_zero(command->up)) {
        space->up = command->up;
    }
    /* Looking straight up or down leaves the ears where they were. */
    ear_vector right = ear_vector_cross(forward_of(&space->listener), space->up);
    float length = ear_vector_length(right);
    if (length > 1e-4F) {
        space->right = ear_vector_scaled(right, 1 / length);
    }

    const ear_heap *granted = &playback->grants.granted;
    for (uint32_t place = 1; place <= granted->count; place++) {
        disturb(playback, playback->sounds[granted->entries[place].item].play, false);
    }
    while (ear_heap_least_key(&space->plays_by_travel) < space->travelled_mm) {
        uint32_t index = ear_heap_least(&space->plays_by_travel);
        ear_heap_remove(&space->plays_by_travel, index);
        disturb(playback, &playback->plays[index], false);
    }
}

static const ear_object_state *object_of(const ear_playback *playback, const ear_play_state *play) {
    return ear_objects_state(&playback->objects, play->command.object);
}

ear_bearing ear_space_bearing_of_play(const ear_playback *playback, const ear_play_state *play) {
    return ear_space_bearing(&playback->space, &object_of(playback, play)->body, (ear_vector){0});
}

float ear_space_pan(const ear_space *space, ear_bearing bearing) {
    return ear_vector_dot(bearing.offset, space->right) /
           (bearing.distance_m > HEAD_M ? bearing.distance_m : HEAD_M);
}

static float distance_gain(float distance_m, float near_m, float far_m) {
    if (distance_m <= near_m || distance_m >= far_m) {
        return distance_m <= near_m ? 1.0F : 0.0F;
    }
    float left = (far_m - distance_m) * 5 / (far_m - near_m);
    return near_m / distance_m * (left < 1 ? left * left * (3 - 2 * left) : 1);
}

static inline void muffle(ear_tone *tone, float amount, float volume_db, float lowpass_octaves) {
    if (amount > 0) {
        float octaves =
            ear_shaped(EAR_OPEN_LOWPASS_OCTAVES, lowpass_octaves, amount, EAR_SHAPE_LINEAR);
        tone->gain *= ear_shaped(1, ear_gain_of_db(volume_db), amount, EAR_SHAPE_DECIBELS);
        tone->lowpass_octaves = octaves < tone->lowpass_octaves ? octaves : tone->lowpass_octaves;
    }
}

static inline float outside_cone(const ear_bank_cone *cone, const ear_body *body,
                                 ear_bearing bearing) {
    if (cone->inside_cosine <= -1 || bearing.distance_m == 0) {
        return 0;
    }
    float cosine = -ear_vector_dot(bearing.offset, forward_of(body)) / bearing.distance_m;
    if (cosine >= cone->inside_cosine || cosine <= cone->outside_cosine) {
        return cosine >= cone->inside_cosine ? 0.0F : 1.0F;
    }
    return (cone->inside_cosine - cosine) / (cone->inside_cosine - cone->outside_cosine);
}

static inline ear_tone placed(const ear_playback *playback, const ear_play_state *play,
                              ear_bearing bearing, ear_tone tone) {
    const ear_object_state *object = object_of(playback, play);
    const ear_bank_cone *cone = &play->event->cone;
    const ear_bank_settings *settings = playback->bank->settings;
    tone.gain *= distance_gain(bearing.distance_m, play->command.near_m, play->command.far_m);
    tone.pan = (float)ear_clamp(ear_space_pan(&playback->space, bearing), -1, 1);
    muffle(&tone, outside_cone(cone, &object->body, bearing), cone->volume_db,
           cone->lowpass_octaves);
    muffle(&tone, ear_ramp_at(&object->occlusion, playback->frame), settings->occlusion_db,
           settings->occlusion_lowpass_octaves);
    return tone;
}

bool ear_space_colour(const ear_playback *playback, const ear_play_state *play, ear_bearing bearing,
                      ear_tone *tone) {
    *tone = placed(playback, play, bearing, *tone);
    return playback->frame < object_of(playback, play)->occlusion.end_frame;
}

ear_tone ear_space_place(const ear_playback *playback, ear_sound *sound) {
    ear_bearing bearing = ear_space_bearing_of_play(playback, sound->play);
    sound->distance_m = bearing.distance_m;
    return placed(playback, sound->play, bearing, ear_plain_tone());
}

/* One that a cone or a curve has turned off may be heard after the smallest step. */
static float slack_of(const ear_playback *playback, const ear_sound *sound) {
    if (!ear_sound_is_in_range(sound)) {
        return sound->distance_m - sound->play->command.far_m;
    }
    bool is_turned_off =
        !sound->is_audible && sound->gain > 0 && ear_bus_loudness(playback, sound) > 0;
    if (is_turned_off) {
        return 0;
    }
    /* One that is 9 dB short of a voice can come twice as near and still have no claim. */
    bool is_far_short =
        sound->claim == EAR_CLAIM_WAITING && ear_grants_is_far_short(playback, sound);
    return sound->distance_m * (is_far_short ? FAR_SHORT_SLACK : TRAVEL_SLACK);
}

void ear_space_watch(ear_playback *playback, const ear_play_state *play) {
    if (!play->is_spatial) {
        return;
    }
    float slack_m = FURTHEST_TRAVEL_M;
    EAR_FOR_EACH_SOUND(index, playback, play) {
        float own_m = slack_of(playback, &playback->sounds[index]);
        slack_m = own_m < slack_m ? own_m : slack_m;
    }
    /* Any earlier time will do, so a play that moves all the time seldom moves in the heap. */
    ear_space *space = &playback->space;
    uint32_t index = ear_play_index(playback, play);
    int64_t due_mm = space->travelled_mm + millimetres(slack_m);
    if (due_mm < ear_heap_key(&space->plays_by_travel, index)) {
        ear_heap_set(&space->plays_by_travel, index, due_mm);
    }
}

static float speed_along(const ear_body *body, ear_bearing bearing, float factor, int64_t frame) {
    if (frame >= body->rest_frame || bearing.distance_m == 0) {
        return 0;
    }
    return (float)ear_clamp(factor * ear_vector_dot(body->velocity, bearing.offset) /
                                bearing.distance_m,
                            -FASTEST_M_S, FASTEST_M_S);
}

static float doppler_st(const ear_playback *playback, const ear_play_state *play) {
    ear_bearing bearing = ear_space_bearing_of_play(playback, play);
    float factor = play->event->doppler;
    float closing = speed_along(&playback->space.listener, bearing, factor, playback->frame);
    float receding =
        speed_along(&object_of(playback, play)->body, bearing, factor, playback->frame);
    return (float)(12 * ear_log2((SOUND_SPEED_M_S + closing) / (SOUND_SPEED_M_S + receding)));
}

void ear_space_begin_doppler(const ear_playback *playback, ear_play_state *play) {
    play->is_spatial = play->command.far_m > 0;
    if (play->event->doppler > 0) {
        play->bends_in_space = true;
        play->doppler_st = doppler_st(playback, play);
        play->doppler_frame = playback->frame;
    }
}

/* The pitch eases to what the velocities ask for, which comes in jumps. */
void ear_space_update_doppler(ear_pass *pass) {
    const ear_playback *playback = pass->playback;
    ear_play_state *play = pass->play;
    if (play->event->doppler == 0) {
        return;
    }
    float target_st = doppler_st(playback, play);
    bool is_heard = play->unheard == EAR_REASON_NONE;
    double part = (double)ear_min(playback->frame - play->doppler_frame, EAR_STEP_FRAMES) * 2 /
                  VELOCITY_FRAMES;
    play->doppler_frame = playback->frame;
    if (is_heard && fabsf(target_st - play->doppler_st) > 0.002F) {
        play->doppler_st = ear_shaped(play->doppler_st, target_st, part, EAR_SHAPE_LINEAR);
        ear_pass_due_next_step(pass);
    } else {
        play->doppler_st = target_st;
    }
    if (target_st != 0) {
        ear_pass_due(pass, pass->time + (is_heard ? VELOCITY_FRAMES : EAR_CLOCK_HZ));
    }
}
