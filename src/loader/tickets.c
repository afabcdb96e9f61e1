#include "loader/tickets.h"

#include "bank/reference.h"
#include "loader/references.h"

typedef struct ear_ticket {
    struct ear_ticket *next;
    uint32_t reference;
    uint32_t asks;
    ear_reason failure;
    uint64_t language_changes; /* when its files were listed */
    size_t done;
    size_t count;
    uint32_t files[];
} ear_ticket;

static void push(ear_ticket **stack, ear_ticket *ticket) {
    ticket->next = *stack;
    *stack = ticket;
}

static ear_ticket *pop(ear_ticket **stack) {
    ear_ticket *ticket = *stack;
    *stack = ticket->next;
    return ticket;
}

static void answer(ear_loader *loader, uint32_t reference, uint32_t asks, ear_reason failure) {
    ear_reference_state *state = &loader->references[reference];
    if (failure == EAR_REASON_NONE) {
        state->successes += asks;
    } else {
        state->failures += asks;
        state->failure = failure;
    }
    ear_worklist_add(&loader->answered, reference);
}

static void ask(ear_loader *loader, uint32_t reference, uint32_t asks) {
    loader->references[reference].asks += asks;
    ear_worklist_add(&loader->asked, reference);
}

void ear_tickets_note(ear_loader *loader, const ear_want *want) {
    const ear_bank_value *value = ear_referenced_value(loader->bank, want->index);
    if (value && value->owner == EAR_LANGUAGE_SWITCH &&
        want->sets != loader->references[want->index].sets) {
        loader->language_changes++;
    }
    if (want->asks > 0) {
        ask(loader, want->index, want->asks);
    }
}

void ear_tickets_issue(ear_loader *loader) {
    while (loader->asked.count > 0) {
        uint32_t reference = ear_worklist_take(&loader->asked);
        uint32_t asks = loader->references[reference].asks;
        loader->references[reference].asks = 0;
        size_t count = ear_references_list_files(loader, reference, NULL);
        ear_ticket *ticket =
            ear_allocate(&loader->allocator, 1, sizeof *ticket + count * sizeof(uint32_t));
        if (!ticket) {
            answer(loader, reference, asks, EAR_REASON_BUDGET);
            continue;
        }
        *ticket = (ear_ticket){.reference = reference,
                               .asks = asks,
                               .language_changes = loader->language_changes,
                               .count = count};
        ear_references_list_files(loader, reference, ticket->files);
        for (size_t i = 0; i < count; i++) {
            loader->units[ticket->files[i]].may_try_again = true;
            ear_worklist_add(&loader->to_review, ticket->files[i]);
        }
        push(&loader->woken_tickets, ticket);
    }
}

void ear_tickets_wake(ear_loader *loader, uint32_t file) {
    while (loader->files[file].tickets) {
        push(&loader->woken_tickets, pop(&loader->files[file].tickets));
    }
}

static void advance(ear_loader *loader, ear_ticket *ticket) {
    for (; ticket->done < ticket->count; ticket->done++) {
        uint32_t file = ticket->files[ticket->done];
        const ear_unit *unit = &loader->units[file];
        if (unit->state == EAR_UNIT_NO_ROOM || unit->state == EAR_UNIT_FAILED) {
            ticket->failure = (ear_reason)unit->failure;
        } else if (unit->state != EAR_UNIT_RESIDENT && unit->state != EAR_UNIT_ABSENT) {
            push(&loader->files[file].tickets, ticket);
            return;
        }
    }
    if (ticket->language_changes == loader->language_changes) {
        answer(loader, ticket->reference, ticket->asks, ticket->failure);
    } else {
        /* What was asked for is now other files. */
        ask(loader, ticket->reference, ticket->asks);
    }
    ear_free(&loader->allocator, ticket);
}

void ear_tickets_advance(ear_loader *loader) {
    ear_ticket *in_order = NULL;
    while (loader->woken_tickets) {
        push(&in_order, pop(&loader->woken_tickets));
    }
    while (in_order) {
        advance(loader, pop(&in_order));
    }
}

static void send(ear_ring *ring, uint32_t reference, uint32_t *asks, ear_reason reason) {
    if (*asks > 0) {
        ear_ring_write(ring, &(ear_news){EAR_NEWS_ANSWER, reason, reference, *asks});
        *asks = 0;
    }
}

void ear_tickets_send(ear_loader *loader) {
    ear_ring *ring = &loader->exchange->news;
    while (loader->answered.count > 0 && ear_ring_room(ring) >= 2) {
        uint32_t reference = ear_worklist_take(&loader->answered);
        ear_reference_state *state = &loader->references[reference];
        send(ring, reference, &state->failures, state->failure);
        send(ring, reference, &state->successes, EAR_REASON_NONE);
    }
}

void ear_tickets_free_all(ear_loader *loader) {
    for (uint32_t file = 0; file < loader->bank->header->files.count; file++) {
        ear_tickets_wake(loader, file);
    }
    while (loader->woken_tickets) {
        ear_free(&loader->allocator, pop(&loader->woken_tickets));
    }
}
