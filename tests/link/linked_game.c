/* linked_game BANK NAME: a game with a slow disk, that opens the link, prints its port and token,
 * and does the commands on its input. It never polls. */
#include <earshot/earshot.h>

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

typedef struct disk {
    FILE *bank;
    atomic_bool is_slow;
} disk;

static bool read_bank(void *user, uint64_t offset_bytes, void *into, size_t bytes) {
    disk *drive = user;
    if (drive->is_slow) {
        nanosleep(&(struct timespec){.tv_nsec = 300000000}, NULL);
    }
    return fseeko(drive->bank, (off_t)offset_bytes, SEEK_SET) == 0 &&
           fread(into, 1, bytes, drive->bank) == bytes;
}

static ear_result play(ear_engine *engine, const char *name) {
    ear_link_address address;
    ear_result result = ear_open_link(engine, &(ear_link_options){.name = name}, &address);
    if (result == EAR_OK) {
        printf("%u %s\n", address.port, address.token);
        fflush(stdout);
    }
    for (char line[256]; result == EAR_OK && fgets(line, sizeof line, stdin);) {
        line[strcspn(line, "\n")] = '\0';
        result = ear_command(engine, line);
        ear_update(engine);
    }
    return result;
}

int main(int argc, char **argv) {
    disk drive = {.bank = argc == 3 ? fopen(argv[1], "rb") : NULL};
    if (!drive.bank) {
        fputs("usage: linked_game BANK NAME\n", stderr);
        return 2;
    }
    ear_config config = ear_default_config();
    config.reader = (ear_reader){&drive, read_bank};
    config.commands = 16384;
    ear_engine *engine = NULL;
    ear_result result = ear_create(&config, &engine);
    drive.is_slow = true;
    result = result == EAR_OK ? play(engine, argv[2]) : result;
    ear_destroy(engine);
    if (result != EAR_OK) {
        fprintf(stderr, "%s\n", ear_result_text(result));
    }
    return fclose(drive.bank) != 0 || result != EAR_OK;
}
