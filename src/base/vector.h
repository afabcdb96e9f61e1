/* Arithmetic on ear_vector. sqrt is exact, so it gives the same bits everywhere. */
#ifndef EAR_BASE_VECTOR_H
#define EAR_BASE_VECTOR_H

#include <earshot/types.h>

#include <math.h>

static inline ear_vector ear_vector_sum(ear_vector a, ear_vector b) {
    return (ear_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline ear_vector ear_vector_between(ear_vector from, ear_vector to) {
    return (ear_vector){to.x - from.x, to.y - from.y, to.z - from.z};
}

static inline ear_vector ear_vector_scaled(ear_vector a, float factor) {
    return (ear_vector){a.x * factor, a.y * factor, a.z * factor};
}

static inline float ear_vector_dot(ear_vector a, ear_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline ear_vector ear_vector_cross(ear_vector a, ear_vector b) {
    return (ear_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float ear_vector_length(ear_vector a) {
    return sqrtf(ear_vector_dot(a, a));
}

static inline bool ear_vector_is_zero(ear_vector a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}

#endif
