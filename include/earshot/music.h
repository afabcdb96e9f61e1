/* Music, and where a play has got to. The commands fail as those of commands.h do. */
#ifndef EARSHOT_MUSIC_H
#define EARSHOT_MUSIC_H

#include <earshot/types.h>

/* Asks for this music: it is resumed, brought back, left alone or started. Other `music` that is
 * not paused fades out, unless `layer`. `fade_s` may be EAR_DEFAULT_FADE. */
EAR_API ear_result ear_music(ear_engine *engine, ear_id event, double fade_s, bool layer);

/* Ends an open cue. */
EAR_API ear_result ear_finish(ear_engine *engine, ear_instance instance, uint32_t cue_index);

typedef enum ear_play_status {
    EAR_STATUS_GONE,    /* it has ended or was refused, or the handle is no play's */
    EAR_STATUS_WAITING, /* for its frame, its media or its turn in a queue */
    EAR_STATUS_PLAYING,
    EAR_STATUS_VIRTUAL,
    EAR_STATUS_PAUSED,
    EAR_STATUS_STOPPING,
} ear_play_status;

typedef enum ear_offset {
    EAR_OFFSET_AUDIO, /* how much later sound is heard than the device says */
    EAR_OFFSET_INPUT, /* how much later an input is stamped than it was made */
    EAR_OFFSET_VIDEO, /* how much later a picture is seen than it is drawn */
} ear_offset;

/* The most that an offset may be, either way. */
#define EAR_MAX_OFFSET_S 2.0

#endif
