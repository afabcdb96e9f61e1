/* A ticket stands for loads that are owed an answer. It waits on one of their files at a time. */
#ifndef EAR_LOADER_TICKETS_H
#define EAR_LOADER_TICKETS_H

#include "loader/state.h"

/* Sees a want of a reference, before it takes effect. */
void ear_tickets_note(ear_loader *loader, const ear_want *want);

/* Makes a ticket for each reference that was asked for, and has its failed files tried again. */
void ear_tickets_issue(ear_loader *loader);

/* The file's state has changed. */
void ear_tickets_wake(ear_loader *loader, uint32_t file);

/* Moves the woken tickets on, and answers those that are done. */
void ear_tickets_advance(ear_loader *loader);

/* Writes the answers, as far as the ring has room. */
void ear_tickets_send(ear_loader *loader);

void ear_tickets_free_all(ear_loader *loader);

#endif
