#include "bank/tempo.h"

const ear_bank_tempo *ear_tempo_at_time(ear_tempo_map map, double frames) {
    const ear_bank_tempo *tempo = map.tempos;
    for (uint32_t left = map.count; left > 1; left -= left / 2) {
        tempo += ear_frames_of_ticks(tempo[left / 2].at_ticks) <= frames ? left / 2 : 0;
    }
    return tempo;
}

static const ear_bank_tempo *tempo_at_beat(ear_tempo_map map, double beat) {
    const ear_bank_tempo *tempo = map.tempos;
    for (uint32_t left = map.count; left > 1; left -= left / 2) {
        tempo += tempo[left / 2].beat <= beat ? left / 2 : 0;
    }
    return tempo;
}

double ear_beat_at_time(ear_tempo_map map, double frames) {
    const ear_bank_tempo *tempo = ear_tempo_at_time(map, frames);
    return tempo->beat + (frames - ear_frames_of_ticks(tempo->at_ticks)) / tempo->beat_frames;
}

double ear_time_of_beat(ear_tempo_map map, double beat) {
    const ear_bank_tempo *tempo = tempo_at_beat(map, beat);
    return ear_frames_of_ticks(tempo->at_ticks) + (beat - tempo->beat) * tempo->beat_frames;
}

ear_bar_place ear_place_of_beat(ear_tempo_map map, int64_t beat) {
    const ear_bank_tempo *tempo = tempo_at_beat(map, (double)beat);
    int64_t per_bar = tempo->beats_per_bar;
    int64_t since = beat - tempo->bar_beat;
    int64_t within = (since % per_bar + per_bar) % per_bar;
    return (ear_bar_place){tempo->bar + (since - within) / per_bar, (uint32_t)within};
}

int64_t ear_next_downbeat(ear_tempo_map map, int64_t beat) {
    while (ear_place_of_beat(map, beat).beat != 0) {
        beat++;
    }
    return beat;
}
