#include "bank/validate.h"

#include "bank/checks.h"
#include "base/memory.h"

static bool deepen(uint8_t *depths, uint32_t node, uint32_t child) {
    if (child >= node || depths[child] >= EAR_MAX_NODE_DEPTH) {
        return false;
    }
    depths[node] = (uint8_t)ear_max(depths[node], depths[child] + 1);
    return true;
}

/* Playback recurses over nodes on the audio thread's stack. */
static bool depth_ok(const ear_bank *bank, uint8_t *depths, uint32_t node) {
    ear_span children = bank->nodes[node].children;
    ear_span rules = bank->extras[bank->nodes[node].extra].transitions;
    bool is_ok = true;
    depths[node] = 1;
    for (uint32_t i = 0; is_ok && i < children.count; i++) {
        is_ok = deepen(depths, node, bank->links[children.first + i].node);
    }
    for (uint32_t i = 0; is_ok && i < rules.count; i++) {
        uint32_t via = bank->transitions[rules.first + i].via;
        is_ok = via == EAR_NONE || deepen(depths, node, via);
    }
    return is_ok;
}

static bool records_ok(const ear_bank *bank) {
    return COUNT(text) > 0 && bank->text[COUNT(text) - 1] == '\0' && ear_check_media(bank) &&
           ear_check_names(bank) && ear_check_curves(bank) && ear_check_mix(bank) &&
           ear_check_timelines(bank) && ear_check_commands(bank) && ear_check_nodes(bank) &&
           ear_check_events(bank);
}

ear_result ear_bank_validate(ear_bank *bank, const ear_allocator *allocator) {
    if (!records_ok(bank)) {
        return EAR_ERROR_DAMAGED;
    }
    uint8_t *depths = ear_allocate(allocator, COUNT(nodes), sizeof *depths);
    if (!depths) {
        return EAR_ERROR_MEMORY;
    }
    bool is_whole = true;
    for (uint32_t node = 0; is_whole && node < COUNT(nodes); node++) {
        is_whole = depth_ok(bank, depths, node);
        bank->depth = (uint32_t)ear_max(bank->depth, depths[node]);
    }
    ear_free(allocator, depths);
    return is_whole ? EAR_OK : EAR_ERROR_DAMAGED;
}
