/* The arguments and options of commands, each of which fills in a part of ear_command_data. */
#ifndef EAR_LUA_FIELDS_H
#define EAR_LUA_FIELDS_H

#include "inputs.h"

/* `name` is an option's name, or the word by which commands.c lists an argument. */
void ear_lua_read_field(ear_lua_self self, const char *name, ear_lua_input input,
                        ear_command_data *command);

/* Reads those of `names` that the table has. It may be nil. */
void ear_lua_read_options(ear_lua_self self, const char *const *names, ear_lua_input table,
                          ear_command_data *command);

#endif
