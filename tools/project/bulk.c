#include "project/bulk.h"

#include <stddef.h>

#define MAX_KEYS 2000000U
#define MAX_ITEMS 1000000U

const char *bulk_add(yaml_bulk *total, yaml_bulk more) {
    total->keys += more.keys;
    total->items += more.items;
    total->text_bytes += more.text_bytes;
    if (total->items > MAX_ITEMS) {
        return "there are more than 1,000,000 nodes and other list items by here, counting aliases";
    }
    if (total->keys > MAX_KEYS) {
        return "there are more than 2,000,000 keys by here, counting aliases";
    }
    return total->text_bytes > MAX_YAML_TEXT_BYTES
               ? "there is more than 64 MB of text by here, counting aliases"
               : NULL;
}

yaml_bulk bulk_since(yaml_bulk total, yaml_bulk before) {
    return (yaml_bulk){total.keys - before.keys, total.items - before.items,
                       total.text_bytes - before.text_bytes};
}
