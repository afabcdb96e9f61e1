#include "engine/ledger.h"

#include <stdalign.h>

/* Before each block, so that passing one to free() is an error that shows. */
typedef struct header {
    alignas(max_align_t) size_t bytes;
} header;

static void *allocate(void *user, size_t bytes) {
    ledger *accounts = user;
    size_t request = ++accounts->requests;
    if (request >= accounts->first_refused && request <= accounts->last_refused) {
        return NULL;
    }
    header *block = g_malloc(sizeof *block + bytes);
    block->bytes = bytes;
    accounts->live_blocks++;
    accounts->live_bytes += bytes;
    return memset(block + 1, 0xA5, bytes);
}

static void release(void *user, void *memory) {
    ledger *accounts = user;
    header *block = (header *)memory - 1;
    accounts->live_blocks--;
    accounts->live_bytes -= block->bytes;
    g_free(block);
}

ledger *ledger_attach(sandbox *box, ear_config *config) {
    ledger *accounts = sandbox_keep(box, g_new0(ledger, 1));
    config->allocator = (ear_allocator){.user = accounts, .allocate = allocate, .release = release};
    return accounts;
}
