/* A game's use of Earshot, at its smallest: a hero walks over three surfaces.
 * `earshot build` wrote walk.h, the project's names, when it built the bank. */
#include "walk.h"

#include <earshot/earshot.h>
#include <stdio.h>
#include <time.h>

#define FRAMES_PER_SECOND 60
#define FRAMES_PER_STEP 30

static void wait_for_next_frame(void) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000000 / FRAMES_PER_SECOND}, NULL);
}

static void run_frames(ear_engine *audio, int count) {
    for (int frame = 0; frame < count; frame++) {
        ear_update(audio);
        for (ear_notice notice; ear_poll(audio, &notice);) {
            if (notice.type == EAR_NOTICE_START) {
                printf("%s: %s\n", notice.event, notice.file);
            }
        }
        wait_for_next_frame();
    }
}

int main(int argc, char **argv) {
    ear_config config = ear_default_config();
    config.bank_path = argc > 1 ? argv[1] : BANK_PATH;
    ear_engine *audio = NULL;
    ear_result result = ear_create(&config, &audio);
    if (result != EAR_OK) {
        fprintf(stderr, "%s: %s\n", config.bank_path, ear_result_text(result));
        return 1;
    }

    ear_load(audio, GROUP_OUTDOORS);
    ear_instance tune = ear_play(audio, EVENT_TUNE, EAR_GLOBAL);
    ear_object hero = ear_create_object(audio);
    run_frames(audio, FRAMES_PER_STEP);

    const ear_id path[] = {SURFACE_GRASS, SURFACE_GRASS, SURFACE_GRAVEL, SURFACE_GRAVEL,
                           SURFACE_WOOD};
    for (size_t step = 0; step < sizeof path / sizeof path[0]; step++) {
        ear_set_switch(audio, hero, SURFACE, path[step]);
        ear_play(audio, EVENT_FOOTSTEP, hero);
        run_frames(audio, FRAMES_PER_STEP);
    }

    ear_stop(audio, tune, 0.4);
    run_frames(audio, FRAMES_PER_STEP);
    ear_destroy(audio);
    return 0;
}
