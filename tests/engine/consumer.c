/* A whole game, built as C99 and as C++ with nothing but the public header. It plays the bank's
 * `beep`, and prints a sample and how the play ended. */
#include <earshot/earshot.h>

#include <stdio.h>

int main(int argc, char **argv) {
    ear_config config = ear_default_config();
    config.bank_path = argv[argc - 1];
    config.output = EAR_OUTPUT_OFFLINE;
    ear_engine *audio = NULL;
    ear_result result = ear_create(&config, &audio);
    if (result != EAR_OK) {
        fprintf(stderr, "%s\n", ear_result_text(result));
        return 1;
    }

    float block[2 * 1024];
    ear_play(audio, ear_id_of("beep"), EAR_GLOBAL);
    ear_update(audio);
    ear_pull(audio, block, 1024);
    printf("%.2f", block[2 * ear_pull_delay_frames(audio)]);

    ear_update(audio);
    for (ear_notice notice; ear_poll(audio, &notice);) {
        if (notice.type == EAR_NOTICE_END) {
            printf(" %s %s", notice.event, ear_reason_name(notice.reason));
        }
    }
    ear_destroy(audio);
    return 0;
}
