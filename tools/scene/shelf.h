/* The saves that a scene makes. They stay in memory, where its restores find them, until the scene
 * has succeeded. One thread at a time may use a shelf. */
#ifndef EAR_TOOLS_SHELF_H
#define EAR_TOOLS_SHELF_H

#include "common/output_file.h"
#include "scene/scene.h"

#include <earshot/notices.h>

typedef struct save_shelf save_shelf;

save_shelf *shelf_new(void);
void shelf_free(save_shelf *shelf);

/* For each `save` that is sent. The command must outlive the shelf. */
void shelf_expect(save_shelf *shelf, const scene_command *save);
bool shelf_is_expecting(const save_shelf *shelf);

/* For each `saved` notice. Returns the command that it answers. */
const scene_command *shelf_put(save_shelf *shelf, const ear_notice *notice);

/* What a `restore` reads: the scene's last save to that path, else the file. The caller frees it.
 * NULL, with an error, if there is neither. */
GBytes *shelf_read(const save_shelf *shelf, const scene_command *restore, diagnostics *list);

/* Writes the saves, and commits them together with the `others`, as output_file_commit does. */
bool shelf_commit(const save_shelf *shelf, output_file *const *others, size_t count,
                  diagnostics *list);

#endif
