#include "playback/commands/report.h"

#include "playback/state.h"

enum {
    LINES_AT_ONCE = 1024
};

void ear_report_begin(ear_playback *playback) {
    playback->is_reporting = true;
    playback->report_file = 0;
    playback->report_play = ear_list_first(&playback->all_plays.list);
}

static void tell_totals(ear_playback *playback) {
    ear_notice_record notice = ear_blank_notice(EAR_NOTICE_REPORT, EAR_REASON_NONE);
    notice.amount = (uint64_t)ear_gauge_read(playback->mailbox, EAR_GAUGE_MEDIA_BYTES);
    notice.real_voices = ear_grants_real(&playback->grants);
    notice.virtual_voices = ear_grants_virtual(&playback->grants);
    ear_playback_tell(playback, notice);
}

void ear_report_continue(ear_playback *playback) {
    for (int line = 0; line < LINES_AT_ONCE && playback->is_reporting; line++) {
        if (playback->report_file < playback->bank->header->files.count) {
            uint32_t file = playback->report_file++;
            if (playback->pins.units[file].is_ready) {
                ear_loads_tell_file(playback, EAR_NOTICE_RESIDENT, EAR_REASON_NONE, file);
            }
        } else if (playback->report_play != EAR_NONE) {
            const ear_play_state *play = &playback->plays[playback->report_play];
            playback->report_play = playback->all_plays.links[playback->report_play].next;
            if (!play->is_paused) {
                ear_play_tell(playback, play, EAR_NOTICE_PLAYING, EAR_REASON_NONE, EAR_NONE);
            }
        } else {
            tell_totals(playback);
            playback->is_reporting = false;
        }
    }
}
