/* From a reverb's settings to its lengths and gains. Every line loses in proportion to its length,
 * so that all resonances die together and none is left ringing. */
#include "base/maths.h"
#include "dsp/effect_kinds.h"
#include "dsp/reverb.h"

/* The longest line of the network, at the least and the most size. */
#define SMALLEST_ROOM_S 0.035
#define ROOM_OCTAVES 2.5

/* With fewer trips round the longest line, a decay would be heard as steps. */
#define LEAST_TRIPS 9

/* From the longest line to the shortest. */
#define LINE_OCTAVES 2.0

/* At full damping, this frequency dies so many times sooner. */
#define DAMPED_HZ 4000.0
#define MOST_DAMPING 3.0

/* At full damping the lows last this much longer, so that the whole still takes `decay`. */
#define MOST_STRETCH 0.22

typedef struct room {
    double frames; /* of the longest line */
    double loss_db_per_frame;
} room;

static bool is_prime(uint32_t number) {
    for (uint32_t divisor = 2; divisor * divisor <= number; divisor++) {
        if (number % divisor == 0) {
            return false;
        }
    }
    return true;
}

static uint32_t prime_from(double least) {
    uint32_t number = (uint32_t)least;
    while (!is_prime(number)) {
        number++;
    }
    return number;
}

static ear_reverb_line make_line(ear_arena *arena, uint32_t frames, double gain) {
    return (ear_reverb_line){EAR_NEW(arena, float, frames), frames, 0, (float)gain};
}

/* Each line of a stage has its own part of the stage's span. Returns the power that gets through.
 */
static double design_diffuser(ear_reverb *reverb, ear_arena *arena, room space,
                              uint32_t predelay_frames) {
    static const double spans[EAR_DIFFUSER_STAGES] = {0.03, 0.1, 0.23, 0.48};
    static const uint8_t places[EAR_DIFFUSER_STAGES][EAR_DIFFUSER_LINES] = {
        {0, 43, 91, 15, 67, 28, 56, 79},
        {54, 0, 31, 83, 11, 97, 40, 69},
        {88, 35, 62, 0, 19, 49, 100, 8},
        {23, 74, 0, 47, 99, 59, 10, 36},
    };
    static const int8_t signs[EAR_DIFFUSER_STAGES][EAR_DIFFUSER_LINES] = {
        {1, 1, -1, 1, 1, -1, 1, 1},
        {1, -1, 1, 1, 1, 1, -1, -1},
        {1, 1, 1, -1, -1, 1, -1, 1},
        {-1, 1, 1, 1, -1, 1, 1, -1},
    };
    double power = 1;
    for (size_t stage = 0; stage < EAR_DIFFUSER_STAGES; stage++) {
        uint32_t wait_frames = stage == 0 ? predelay_frames : 0;
        double span_frames = space.frames * spans[stage];
        double stage_power = 0;
        for (size_t i = 0; i < EAR_DIFFUSER_LINES; i++) {
            uint32_t frames = prime_from(1 + span_frames * places[stage][i] / 100);
            double gain =
                ear_gain_of_db(-space.loss_db_per_frame * frames) / sqrt(EAR_DIFFUSER_LINES);
            reverb->diffuser[stage][i] =
                make_line(arena, wait_frames + frames, gain * signs[stage][i]);
            stage_power += gain * gain;
        }
        power *= stage_power;
    }
    return power;
}

/* Of the one-pole low-pass that loses this much at DAMPED_HZ. */
static double pole_for(double loss_db) {
    double sine = ear_sin_turns(DAMPED_HZ / EAR_CLOCK_HZ / 2);
    double ratio = sqrt(1 + (ear_gain_of_db(2 * loss_db) - 1) / (sine * sine));
    return (ratio - 1) / (ratio + 1);
}

/* Returns the power that is left after one trip, at low frequencies. */
static double design_network(ear_reverb *reverb, ear_arena *arena, room space, double damping) {
    static const uint8_t ranks[EAR_REVERB_LINES] = {0,  11, 6, 13, 3,  8, 15, 4,
                                                    10, 1,  7, 12, 14, 5, 2,  9};
    double power = 0;
    for (size_t i = 0; i < EAR_REVERB_LINES; i++) {
        double part = ear_exp2(-LINE_OCTAVES * ranks[i] / (EAR_REVERB_LINES - 1));
        uint32_t frames = prime_from(ear_clamp(space.frames * part, EAR_REVERB_CHUNK, INT32_MAX));
        double loss_db = space.loss_db_per_frame * frames;
        double gain = ear_gain_of_db(-loss_db) / sqrt(EAR_REVERB_LINES);
        double pole = pole_for(loss_db * (MOST_DAMPING - 1) * damping * damping);
        reverb->poles[i] = (float)pole;
        reverb->lines[i] = make_line(arena, frames, gain * (1 - pole));
        power += gain * gain;
    }
    return power;
}

static void design_rotors(ear_reverb *reverb) {
    static const double rates_hz[EAR_REVERB_ROTORS] = {0.23, -0.31, 0.43, -0.53};
    for (size_t i = 0; i < EAR_REVERB_ROTORS; i++) {
        reverb->rotors[i] = (ear_reverb_rotor){
            .turns_per_chunk = rates_hz[i] * EAR_REVERB_CHUNK / EAR_CLOCK_HZ, .cosine = 1};
    }
}

void ear_reverb_init(ear_reverb *reverb, ear_arena *arena, const float *settings) {
    double decay_s = settings[EAR_REVERB_DECAY];
    double damping = settings[EAR_REVERB_DAMPING];
    double room_s = SMALLEST_ROOM_S * ear_exp2(ROOM_OCTAVES * settings[EAR_REVERB_SIZE]);
    room space = {
        .frames = ear_clamp(room_s, 0, decay_s / LEAST_TRIPS) * EAR_CLOCK_HZ,
        .loss_db_per_frame = 60 / (decay_s * (1 + MOST_STRETCH * sqrt(damping)) * EAR_CLOCK_HZ),
    };
    int64_t predelay_frames =
        ear_nearest_frame(ear_ticks_of_seconds(settings[EAR_REVERB_PREDELAY]));
    reverb->longest_path_frames = predelay_frames + (int64_t)(2 * space.frames);
    reverb->low_cut.shape = ear_highpass_shape(settings[EAR_REVERB_LOW_CUT], EAR_BUTTERWORTH_Q, 1);
    design_rotors(reverb);

    /* An output holds the diffuser's power, and that again for each trip round the network. */
    double power =
        EAR_DIFFUSER_LINES * design_diffuser(reverb, arena, space, (uint32_t)predelay_frames);
    power /= 1 - design_network(reverb, arena, space, damping);
    double wet = ear_gain_of_db(settings[EAR_REVERB_WET]) / sqrt(power / EAR_REVERB_LINES);
    double narrowing_turns = (1.0 - settings[EAR_REVERB_WIDTH]) / 8;
    reverb->wet_own = (float)(wet * ear_cos_turns(narrowing_turns));
    reverb->wet_across = (float)(wet * ear_sin_turns(narrowing_turns));
    reverb->dry = ear_gain_of_db(settings[EAR_REVERB_DRY]);
}
