/* Which skillID.h files an import reads, and the effect that each one names. */
#ifndef EAR_TOOLS_ANGELICA_SKILL_HEADERS_H
#define EAR_TOOLS_ANGELICA_SKILL_HEADERS_H

#include "import/angelica/game_files.h"

/* tree_file by skill id. Free it with g_tree_unref. */
typedef GTree header_list;

/* Whether a path's last part is "skill", a number, then `extension`, in any letter case. */
bool skill_id_of(const char *path, const char *extension, uint32_t *id);

/* Every header of `tree`, which may be NULL. */
header_list *headers_in_tree(game_files *game, const file_tree *tree);

/* Those that the stubs include, from beside each stub, or else from among `others`. */
header_list *headers_in_stubs(game_files *game, const char *const *stub_paths, header_list *others);

/* The name in `effect = "NAME";`, which `game` keeps, and its line. NULL if the header is
 * unreadable or has none. */
const char *header_effect(game_files *game, const tree_file *header, uint32_t *line);

#endif
