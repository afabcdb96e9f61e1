/* How much YAML there is, with each alias counted as what it stands for. It is added up while the
 * text is parsed, so what is too large is refused before anything is made of it. */
#ifndef EAR_TOOLS_BULK_H
#define EAR_TOOLS_BULK_H

#include <stdint.h>

/* In one list or map. */
#define MAX_ENTRIES 250000U

#define MAX_YAML_TEXT_BYTES 64000000U

typedef struct yaml_bulk {
    uint32_t keys;
    uint32_t items; /* of lists, but for the two numbers of a range */
    uint32_t text_bytes;
} yaml_bulk;

/* Adds `more` to a total that is within the limits. Returns NULL, or which limit it now passes. */
const char *bulk_add(yaml_bulk *total, yaml_bulk more);

/* What has been added to `total` since it was `before`. */
yaml_bulk bulk_since(yaml_bulk total, yaml_bulk before);

#endif
