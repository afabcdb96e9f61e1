#include "playback/mix/colour.h"

#include "base/random.h"
#include "base/vector.h"
#include "playback/state.h"
#include "playback/tree/runs.h"

/* Many curves that each boost may not make a gain that is not finite. */
#define LOUDEST_GAIN 65536.0

double ear_speed_of_pitch(float pitch_st) {
    return ear_exp2(ear_clamp(pitch_st, -EAR_MAX_PITCH_ST, EAR_MAX_PITCH_ST) / 12);
}

void ear_tone_narrow(ear_tone *tone, float lowpass_octaves, float highpass_octaves) {
    if (lowpass_octaves < tone->lowpass_octaves) {
        tone->lowpass_octaves = lowpass_octaves;
    }
    if (highpass_octaves > tone->highpass_octaves) {
        tone->highpass_octaves = highpass_octaves;
    }
}

static float curve_at(const ear_bank *bank, const ear_bank_curve *curve, float x) {
    if (curve->points.count == 0) {
        return (float)(12 * ear_log2(ear_clamp((double)x / curve->recorded, 1.0 / 16, 16)));
    }
    const ear_bank_point *point = &bank->points[curve->points.first];
    const ear_bank_point *last = point + curve->points.count - 1;
    for (uint32_t left = curve->points.count; left > 1; left -= left / 2) {
        point += point[left / 2].x <= x ? left / 2 : 0;
    }
    if (point == last || x <= point->x) {
        return point->y;
    }
    double part = ((double)x - point->x) / ((double)point[1].x - point->x);
    return ear_shaped(point->y, point[1].y, part, (ear_shape)curve->shape);
}

static float read_parameter(const ear_playback *playback, ear_colour *colour,
                            const ear_bank_curve *curve, ear_object object) {
    if (curve->parameter == EAR_DISTANCE_PARAMETER) {
        colour->reads_distance = true;
        colour->bends_with_distance =
            colour->bends_with_distance || curve->target == EAR_CURVE_PITCH;
        return colour->distance_m;
    }
    const ear_ramp *glide =
        ear_objects_parameter(&playback->objects, object, curve->parameter, playback->frame);
    colour->parameters_read |= ear_parameter_bit(curve->parameter);
    /* It moves on at the edges of steps, so that a play's pitch does not depend on when it wakes.
     */
    int64_t frame = ear_max(playback->step_end_frame - EAR_STEP_FRAMES, glide->start_frame);
    colour->is_changing = colour->is_changing || frame < glide->end_frame;
    return ear_ramp_at(glide, frame);
}

void ear_colour_add_curves(const ear_playback *playback, ear_colour *colour, ear_span curves,
                           ear_object object) {
    ear_tone *tone = &colour->tone;
    for (uint32_t i = 0; i < curves.count; i++) {
        const ear_bank_curve *curve = &playback->bank->curves[curves.first + i];
        float y = curve_at(playback->bank, curve, read_parameter(playback, colour, curve, object));
        switch (curve->target) {
        case EAR_CURVE_VOLUME:
            tone->gain = (float)ear_clamp((double)tone->gain * y, 0, LOUDEST_GAIN);
            break;
        case EAR_CURVE_PITCH:
            colour->pitch_st += y;
            break;
        case EAR_CURVE_LOWPASS:
            ear_tone_narrow(tone, y, EAR_OPEN_HIGHPASS_OCTAVES);
            break;
        case EAR_CURVE_HIGHPASS:
            ear_tone_narrow(tone, EAR_OPEN_LOWPASS_OCTAVES, y);
            break;
        default:
            tone->pan += y;
        }
    }
}

static ear_vector scattered_offset(const ear_bank *bank, const ear_run *run) {
    ear_vector offset = {0, 0, 0};
    for (; run->parent && run->is_shaped; run = run->parent) {
        if (run->parent->node->kind == EAR_NODE_SCATTER) {
            double turns = ear_random_unit(run->seed, EAR_DRAW_ANGLE);
            float radius_m =
                ear_run_draw(run, EAR_DRAW_RADIUS, ear_extra_of(bank, run->parent->node)->radius_m);
            offset.x += radius_m * (float)ear_cos_turns(turns);
            offset.z += radius_m * (float)ear_sin_turns(turns);
        }
    }
    return offset;
}

ear_colour ear_colour_of(const ear_playback *playback, ear_play_state *play, const ear_run *run) {
    ear_colour colour = {.tone = ear_plain_tone(),
                         .pitch_st = run->pitch_st + play->command.pitch_st + play->doppler_st};
    bool is_3d = play->command.far_m > 0;
    if (!is_3d && !run->is_shaped) {
        return colour;
    }
    ear_vector offset = scattered_offset(playback->bank, run);
    const ear_object_state *object = ear_objects_state(&playback->objects, play->command.object);
    ear_bearing bearing = ear_space_bearing(&playback->space, &object->body, offset);
    colour.distance_m = bearing.distance_m;
    for (; run && run->is_shaped; run = run->parent) {
        const ear_bank_extra *extra = ear_extra_of(playback->bank, run->node);
        ear_tone_narrow(&colour.tone, ear_run_draw(run, EAR_DRAW_LOWPASS, extra->lowpass_octaves),
                        ear_run_draw(run, EAR_DRAW_HIGHPASS, extra->highpass_octaves));
        colour.tone.pan += ear_run_draw(run, EAR_DRAW_PAN, extra->pan);
        ear_colour_add_curves(playback, &colour, extra->curves, play->command.object);
    }
    if (is_3d) {
        colour.is_changing =
            ear_space_colour(playback, play, bearing, &colour.tone) || colour.is_changing;
    } else if (!ear_vector_is_zero(offset)) {
        colour.reads_distance = true;
        colour.tone.pan +=
            ear_space_pan(&playback->space, (ear_bearing){offset, ear_vector_length(offset)});
    }
    colour.tone.pan = (float)ear_clamp(colour.tone.pan, -1, 1);
    play->parameters_read |= colour.parameters_read;
    play->is_spatial = play->is_spatial || colour.reads_distance;
    play->bends_in_space = play->bends_in_space || colour.bends_with_distance;
    return colour;
}
