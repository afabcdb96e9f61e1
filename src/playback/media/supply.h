/* The media of a play's sounds: pinning it, and what to do when it is not there. */
#ifndef EAR_PLAYBACK_MEDIA_SUPPLY_H
#define EAR_PLAYBACK_MEDIA_SUPPLY_H

#include "playback/play.h"

/* Pins what each planned sound needs. Returns whether the loader has something new to fetch. */
bool ear_supply_request(ear_pass *pass);

void ear_supply_release(ear_playback *playback, ear_sound *sound);

/* Decides whether the play goes on or stalls. Returns why it is refused instead, if it is. */
ear_reason ear_supply_decide(ear_pass *pass);

/* Why a sound with no voice cannot have one yet: EAR_REASON_LATE, a failure, or none. */
ear_reason ear_supply_lack(const ear_playback *playback, const ear_sound *sound);

/* Whether no more is to be gained by waiting for the media that a scout begins with. */
bool ear_supply_has_scout(const ear_playback *playback, const ear_run *scout);

/* Why a sound with a voice cannot keep it. It must go while there is enough left for a ramp. */
ear_reason ear_supply_running_out(ear_pass *pass, const ear_sound *sound);

/* Gives an `underrun` notice, unless the game knows already, and waits for the media. */
void ear_supply_tell_lack(ear_pass *pass, ear_sound *sound, ear_reason lack);

#endif
