/* For -DEARSHOT_LINK=OFF. */
#include <earshot/link.h>

ear_result ear_open_link(ear_engine *engine, const ear_link_options *options,
                         ear_link_address *address) {
    (void)engine;
    (void)options;
    if (address) {
        *address = (ear_link_address){0};
    }
    return EAR_ERROR_UNSUPPORTED;
}

void ear_close_link(ear_engine *engine) {
    (void)engine;
}
