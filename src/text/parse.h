/* Commands from their text form. Nothing here allocates, and any thread may call it. */
#ifndef EAR_TEXT_PARSE_H
#define EAR_TEXT_PARSE_H

#include "text/quantity.h"

#include <earshot/commands.h>

/* The slices point into the text, and are empty where it says nothing. */
typedef struct ear_parsed_command {
    ear_command_data data; /* all but `object` and `frame`. A bare TARGET fills name and label */
    ear_slice name;        /* a signal's too, to which data.data then points */
    ear_slice value;
    ear_slice label;
    ear_slice bus;
    ear_slice object;
    ear_slice file;  /* of a save or a restore */
    bool on_global;  /* it says on=global, which leaves `object` empty */
    ear_slice fault; /* after a failure: the part of the text to blame */
} ear_parsed_command;

/* Reads one command, with no time before it. It knows no bank, so any name passes. */
bool ear_parse_command(ear_slice text, ear_parsed_command *parsed, ear_message *why);

#endif
