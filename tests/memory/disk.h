/* A game's reader that logs, fails, corrupts and blocks reads of media. Any thread may use it.
 * Equal files share their bytes in a bank, so it can tell only files that differ apart. */
#ifndef EAR_TESTS_DISK_H
#define EAR_TESTS_DISK_H

#include "bank/bank.h"
#include "support/sandbox.h"

typedef struct disk disk;

typedef enum disk_fault {
    DISK_WORKS,
    DISK_FAILS,
    DISK_CORRUPTS,
} disk_fault;

#define DISK_EVERY_PAGE UINT32_MAX
#define DISK_UNLIMITED SIZE_MAX

/* Takes a copy of the bank at a full path. The caller closes it; NULL is ignored. */
disk *disk_open(const char *bank_path);
void disk_close(disk *drive);

ear_reader disk_reader(disk *drive);
const ear_bank *disk_bank(const disk *drive);

/* Each replaces the fault before it. */
void disk_break(disk *drive, disk_fault fault, const char *file, uint32_t page);
void disk_break_setups(disk *drive, disk_fault fault);

/* Lets that many more pages be read, and blocks the next. */
void disk_allow(disk *drive, size_t pages);
bool disk_is_blocked(disk *drive);

/* Pages read of one file, or of all for NULL. */
size_t disk_reads(disk *drive, const char *file);

/* The files read so far, in order and joined by spaces. A run of pages of one file gives one word.
 */
const char *disk_order(disk *drive, sandbox *box);

void disk_forget_reads(disk *drive);

#endif
