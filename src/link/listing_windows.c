#include "link/listing.h"

#include <windows.h>

#include <bcrypt.h>

bool ear_system_random(unsigned char *bytes, size_t length) {
    return BCryptGenRandom(NULL, bytes, (ULONG)length, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

/* The editor does not run on Windows, so a listing would have no reader. */
bool ear_listing_add(ear_listing *listing, const ear_link_address *address, const char *name) {
    (void)listing;
    (void)address;
    (void)name;
    return false;
}

void ear_listing_remove(ear_listing *listing) {
    (void)listing;
}
