/* The file through which the same user's editor finds a game, and its token. */
#ifndef EAR_LINK_LISTING_H
#define EAR_LINK_LISTING_H

#include <earshot/link.h>

/* A zeroed one is not listed. */
typedef struct ear_listing {
    bool is_listed;
    int folder;
    int file;
    char name[16];
} ear_listing;

/* False if the system has no randomness to give. */
bool ear_system_random(unsigned char *bytes, size_t length);

/* Also clears away what crashed games have left. False if there is no private folder for it. */
bool ear_listing_add(ear_listing *listing, const ear_link_address *address, const char *name);
void ear_listing_remove(ear_listing *listing);

#endif
