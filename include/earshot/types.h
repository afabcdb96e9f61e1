/* Ids, handles and results. */
#ifndef EARSHOT_TYPES_H
#define EARSHOT_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A game that uses earshot.dll defines EAR_DLL, as CMake's earshot::shared does for it. */
#if defined(_WIN32) && defined(EAR_EXPORTING)
#define EAR_VISIBLE __declspec(dllexport)
#elif defined(_WIN32) && defined(EAR_DLL)
#define EAR_VISIBLE __declspec(dllimport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define EAR_VISIBLE __attribute__((visibility("default")))
#else
#define EAR_VISIBLE
#endif

#ifdef __cplusplus
#define EAR_API extern "C" EAR_VISIBLE
#define EAR_GLOBAL (ear_object{0})
#else
#define EAR_API EAR_VISIBLE
#define EAR_GLOBAL ((ear_object){0})
#endif

#define EAR_VERSION "0.1.0"

/* The engine's clock counts frames at this rate, whatever the rate of the output. */
#define EAR_CLOCK_HZ 48000

/* The gain that a project writes as `off`. */
#define EAR_OFF_DB (-1000.0F)

typedef struct ear_engine ear_engine;

/* A name in the project: a constant from the generated header, the result of ear_id_of, or an
 * event's numeric `id` as it is. */
typedef uint64_t ear_id;
#define EAR_NO_ID UINT64_MAX

/* Something in the game that makes sound and has switch values of its own. EAR_GLOBAL stands for
 * no object: values set on it apply to all, and plays on it share it. */
typedef struct ear_object {
    uint64_t bits;
} ear_object;

/* One play of an event. It needs no releasing, and goes stale when the play ends. 0 is no play. */
typedef struct ear_instance {
    uint64_t bits;
} ear_instance;

/* Metres. The axes are right-handed: at first the listener faces -z, with +x right and +y up. */
typedef struct ear_vector {
    float x;
    float y;
    float z;
} ear_vector;

typedef enum ear_result {
    EAR_OK,
    EAR_ERROR_ARGUMENT,    /* NULL, not finite, out of range, or text that is no command */
    EAR_ERROR_UNKNOWN,     /* the bank has no such name or id */
    EAR_ERROR_STALE,       /* the play has ended, or the object was removed */
    EAR_ERROR_FULL,        /* a limit of ear_config is reached */
    EAR_ERROR_MEMORY,      /* the allocator, or the system, refused */
    EAR_ERROR_READ,        /* the bank cannot be opened or read */
    EAR_ERROR_NOT_A_BANK,  /* it is some other kind of file */
    EAR_ERROR_VERSION,     /* a newer Earshot made the bank or the save */
    EAR_ERROR_DAMAGED,     /* the bank or the save is cut short, or fails its checksum */
    EAR_ERROR_TIMEOUT,     /* the audio thread is not running */
    EAR_ERROR_WRITE,       /* the capture cannot be written */
    EAR_ERROR_LINK,        /* the link cannot have its port, or leave its token for the editor */
    EAR_ERROR_UNSUPPORTED, /* the library was built without it */
} ear_result;

/* The id of a UTF-8 name. All digits give that number, and NULL gives EAR_NO_ID. Needs no engine.
 */
EAR_API ear_id ear_id_of(const char *name);

/* A static English phrase for a result. Needs no engine, and never returns NULL. */
EAR_API const char *ear_result_text(ear_result result);

#endif
