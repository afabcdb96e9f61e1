/* The life of a unit: each change of state, with the byte counts that follow from it. */
#ifndef EAR_LOADER_UNITS_H
#define EAR_LOADER_UNITS_H

#include "loader/state.h"

static inline const ear_bank_file *ear_unit_file(const ear_loader *loader, uint32_t unit) {
    return &loader->bank->files[loader->exchange->unit_files[unit]];
}

static inline bool ear_unit_is_wanted(const ear_loader *loader, uint32_t unit) {
    return loader->units[unit].pins > 0 ||
           (!ear_unit_is_page(loader->exchange, unit) && loader->files[unit].needs > 0);
}

/* The stretch of its file that holds a unit's frame, counted within the unit. */
ear_stretch ear_unit_stretch(const ear_loader *loader, uint32_t unit, uint32_t frame);

uint64_t ear_unit_bytes(const ear_loader *loader, uint32_t unit);

/* Memory is taken before EAR_UNIT_LOADING, and given back here. */
void ear_unit_move(ear_loader *loader, uint32_t unit, ear_unit_state state);
void ear_unit_fail(ear_loader *loader, uint32_t unit, ear_reason reason);

void ear_units_take_want(ear_loader *loader, const ear_want *want);

/* Acts on the units whose pins or needs have changed. */
void ear_units_review(ear_loader *loader);

/* Writes the units' news, as far as the ring has room. */
void ear_units_send(ear_loader *loader);

#endif
