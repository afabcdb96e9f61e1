/* What JavaScript gives to the module. */
#ifndef EAR_WEB_HOST_H
#define EAR_WEB_HOST_H

#include <earshot/types.h>

/* This folder is also compiled natively, for clang-tidy. */
#ifdef __wasm__
#define EAR_IMPORT(name) __attribute__((import_module("host"), import_name(name)))
#else
#define EAR_IMPORT(name)
#endif

/* The hooks of ear_reader, ear_timer and ear_remote. `user` is not used. */
EAR_IMPORT("read") bool ear_host_read(void *user, uint64_t offset_bytes, void *into, size_t bytes);
EAR_IMPORT("now") double ear_host_now_s(void *user);
EAR_IMPORT("hasArrived")
bool ear_host_has_arrived(void *user, uint64_t offset_bytes, uint32_t bytes, bool is_urgent);
EAR_IMPORT("reject") void ear_host_reject(void *user, uint64_t offset_bytes);

#endif
