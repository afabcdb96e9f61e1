/* Babble: a voice that follows the letters of a text, and so has its rhythm and its vowels. */
#ifndef EAR_TOOLS_SYNTH_SPEECH_H
#define EAR_TOOLS_SYNTH_SPEECH_H

#include "synth/synth.h"

typedef struct synth_speaker {
    double hz;
    double size;      /* of the throat: 1 is a man's, and more is deeper */
    double fall;      /* how far the pitch drops over the text: 0.5 is an octave */
    double roughness; /* 0 to 1, from a clear voice to a growl */
} synth_speaker;

/* Says UTF-8 text in exactly that time, in mono. Any thread. The caller frees it with g_free. */
synth_sound *synth_speech(const char *text, double length_s, synth_speaker speaker);

#endif
