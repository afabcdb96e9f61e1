/* The quarry level, driven as a game would drive it. It prints the subtitles.
 * With --fast it uses no device, and runs as fast as it can. */
#include "rpg.h"

#include <earshot/earshot.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define FRAMES_PER_SECOND 60
#define ENEMIES 40

typedef struct level {
    ear_engine *audio;
    bool is_fast;
    ear_object hero;
    ear_object enemies[ENEMIES];
    int fallen;
    float ring_m; /* enemy N is N metres further off than this */
} level;

/* Sends this frame's commands, reads the notices, and waits for the next frame. */
static void end_frame(level *game) {
    ear_update(game->audio);
    for (ear_notice notice; ear_poll_heard(game->audio, &notice);) {
        if (notice.type == EAR_NOTICE_CUE) {
            printf("%s: %s\n", notice.cue.key, notice.cue.data);
        } else if (notice.type == EAR_NOTICE_REFUSED) {
            printf("(%s was refused: %s)\n", notice.event ? notice.event : notice.what,
                   ear_reason_name(notice.reason));
        }
    }
    if (game->is_fast) {
        float stereo[2 * EAR_CLOCK_HZ / FRAMES_PER_SECOND];
        ear_pull(game->audio, stereo, EAR_CLOCK_HZ / FRAMES_PER_SECOND);
    } else {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_PER_SECOND}, NULL);
    }
}

static void wait_s(level *game, int seconds) {
    for (int frame = 0; frame < seconds * FRAMES_PER_SECOND; frame++) {
        end_frame(game);
    }
}

static void arrive(level *game) {
    ear_load(game->audio, GROUP_QUARRY);
    ear_music(game->audio, EVENT_SCORE, EAR_DEFAULT_FADE, false);
    ear_play(game->audio, EVENT_WIND, EAR_GLOBAL);
    ear_play(game->audio, EVENT_BIRDS, EAR_GLOBAL);
    ear_object wagon = ear_create_object(game->audio);
    ear_play(game->audio, EVENT_WAGON, wagon);
    for (int frame = 0; frame < 6 * FRAMES_PER_SECOND; frame++) {
        float time_s = (float)frame / FRAMES_PER_SECOND;
        ear_move(game->audio, wagon, (ear_vector){time_s * time_s - 6, 0, -4});
        ear_set_parameter(game->audio, wagon, RPM, 900 + 800 * time_s);
        if (frame % 30 == 29) {
            ear_set_switch(game->audio, game->hero, SURFACE,
                           time_s < 3 ? SURFACE_GRASS : SURFACE_GRAVEL);
            ear_play(game->audio, EVENT_FOOTSTEP, game->hero);
        }
        end_frame(game);
    }
    ear_remove_object(game->audio, wagon);
    ear_play(game->audio, EVENT_LINE_WARNING, EAR_GLOBAL);
    ear_play(game->audio, EVENT_LINE_REPLY, EAR_GLOBAL); /* it waits in the voice bus's queue */
    wait_s(game, 5);
}

static void close_in(level *game) {
    game->ring_m -= 2.0F / FRAMES_PER_SECOND;
    for (int i = game->fallen; i < ENEMIES; i++) {
        float away_m = game->ring_m + (float)i;
        float angle = 2.4F * (float)i;
        ear_move(game->audio, game->enemies[i],
                 (ear_vector){away_m * sinf(angle), 0, away_m * cosf(angle)});
    }
}

static void ambush(level *game) {
    ear_set_switch(game->audio, EAR_GLOBAL, MOOD, MOOD_COMBAT);
    for (int i = 0; i < ENEMIES; i++) {
        game->enemies[i] = ear_create_object(game->audio);
    }
    close_in(game);
    for (int i = 0; i < ENEMIES; i++) {
        ear_set_switch(game->audio, game->enemies[i], CREATURE,
                       i % 5 ? CREATURE_IMP : CREATURE_BRUTE);
        ear_play(game->audio, EVENT_ENEMY_ALIVE, game->enemies[i]);
    }
    wait_s(game, 2);
}

static void fight(level *game, int until_fallen) {
    ear_instance gun = ear_play(game->audio, EVENT_GUN, game->hero);
    for (int frame = 1; game->fallen < until_fallen; frame++) {
        close_in(game);
        if (frame % 15 == 0) {
            ear_object enemy = game->enemies[game->fallen++];
            ear_play(game->audio, EVENT_ENEMY_DEATH, enemy);
            ear_remove_object(game->audio, enemy); /* its loop stops, and its cry finishes */
        }
        end_frame(game);
    }
    ear_release(game->audio, gun, EAR_SYNC_END);
    wait_s(game, 1);
}

/* The player changes two options, saves, tries the slider at zero, and goes back to the save.
 * The save has the menu's snapshot on, so a game that loads it elsewhere must turn that off. */
static void visit_the_menu(level *game) {
    ear_signal(game->audio, "menu.opened", EAR_GLOBAL);
    ear_set_volume(game->audio, BUS_MUSIC, 0.8F);
    ear_set_switch(game->audio, EAR_GLOBAL, LANGUAGE, LANGUAGE_DE);
    wait_s(game, 1);

    unsigned char save[4096];
    size_t bytes = 0;
    ear_result result = ear_save(game->audio, EAR_SAVE_ALL, save, sizeof save, &bytes);
    ear_set_volume(game->audio, BUS_MUSIC, 0);
    ear_signal(game->audio, "slider.moved", EAR_GLOBAL);
    wait_s(game, 1);
    result = result == EAR_OK ? ear_restore(game->audio, save, bytes) : result;
    printf("(Restored: %s. The music slider is at %.1f)\n", ear_result_text(result),
           ear_get_volume(game->audio, BUS_MUSIC));
    wait_s(game, 1);
    ear_signal(game->audio, "menu.closed", EAR_GLOBAL);
}

int main(int argc, char **argv) {
    level game = {.is_fast = argc > 1 && strcmp(argv[1], "--fast") == 0, .ring_m = 8};
    ear_config config = ear_default_config();
    config.bank_path = BANK_PATH;
    config.output = game.is_fast ? EAR_OUTPUT_OFFLINE : EAR_OUTPUT_DEVICE;
    ear_result result = ear_create(&config, &game.audio);
    if (result != EAR_OK) {
        fprintf(stderr, "%s: %s\n", config.bank_path, ear_result_text(result));
        return 1;
    }
    game.hero = ear_create_object(game.audio);

    arrive(&game);
    ambush(&game);
    fight(&game, ENEMIES / 2);
    visit_the_menu(&game);
    fight(&game, ENEMIES);
    ear_set_switch(game.audio, EAR_GLOBAL, MOOD, MOOD_EXPLORE);
    ear_play(game.audio, EVENT_LINE_VICTORY, EAR_GLOBAL);
    wait_s(&game, 5);
    ear_command(game.audio, "stop bus=master fade=1s");
    wait_s(&game, 2);
    ear_destroy(game.audio);
    return 0;
}
