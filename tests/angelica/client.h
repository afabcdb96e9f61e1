/* A game's client in the sandbox's `client/`, imported into its `out/` by the real program. All
 * that these return is freed with the sandbox. */
#ifndef EAR_TESTS_ANGELICA_CLIENT_H
#define EAR_TESTS_ANGELICA_CLIENT_H

#include "angelica/packer.h"
#include "support/render.h"

#include <string.h>

#define FLAT "SoundVer: 1\nForce2D: 1\nIsLoop: 0\nVolume: 100\nMinDist: 5.0\nMaxDist: 25.0\n"

/* In GBK with CRLF, as the game has its text. */
const char *game_bytes(sandbox *box, const char *text);
void put_text(sandbox *box, const char *name, const char *text);

/* A tenth of a second of noise below the sfx root. */
sound put_audio(sandbox *box, const char *name, uint32_t seed);

/* `lines` follow the path, and end before the delay. */
const char *sound_element(sandbox *box, const char *path, const char *lines, int delay_ms);
const char *nesting_element(sandbox *box, const char *path, double speed, int delay_ms);
const char *effect_text(sandbox *box, double speed, const char *elements);
void put_effect(sandbox *box, const char *name, double speed, const char *elements);

/* A header and a .sgc, with a hit effect alone. */
void put_skill(sandbox *box, unsigned id, const char *hit);

/* Skill ID, whose hit effect ID.gfx plays ID.wav. */
void put_simple_skill(sandbox *box, unsigned id);

/* Both add `-o out --json report.json`. The second insists that the import succeeds and that its
 * project builds without a warning, and returns what it said. */
program_run try_import(sandbox *box, const char *options);
const char *import(sandbox *box, const char *options);

/* A value of the report as compact JSON, by a path such as "skills/1/hit". NULL if it is absent. */
const char *reported(sandbox *box, const char *path);

/* The kinds of the report's problems, joined by spaces. */
const char *problem_kinds(sandbox *box);

rendered play(sandbox *box, const char *lines);

/* "FRAME:FILE" for each start of a scene, joined by spaces, with FILE from below `audio/`. */
const char *starts(sandbox *box, const char *lines);

bool exists(sandbox *box, const char *name);

/* The path and a digest of every file below a folder. */
const char *snapshot(sandbox *box, const char *folder);

size_t count_in(const char *text, const char *part);

#endif
