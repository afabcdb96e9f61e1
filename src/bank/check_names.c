/* What a game can name, other than events and the mix. */
#include "bank/checks.h"

static bool name_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_name *name = &bank->names[index];
    const uint32_t counts[] = {
        [EAR_SCOPE_EVENT] = COUNT(events),
        [EAR_SCOPE_GROUP] = COUNT(groups),
        [EAR_SCOPE_BUS] = COUNT(buses),
        [EAR_SCOPE_SWITCH] = COUNT(switches),
        [EAR_SCOPE_PARAMETER] = COUNT(parameters),
        [EAR_SCOPE_SNAPSHOT] = COUNT(snapshots),
        [EAR_SCOPE_SIGNAL] = COUNT(events),
    };
    if (name->scope >= EAR_SCOPE_VALUES) {
        return is_value_of(bank, name->index, name->scope - EAR_SCOPE_VALUES);
    }
    return name->scope < EAR_COUNT_OF(counts) && name->index < counts[name->scope] &&
           (name->scope != EAR_SCOPE_PARAMETER || name->index != EAR_DISTANCE_PARAMETER);
}

static bool owns_its_values(const ear_bank *bank, uint32_t index) {
    ear_span values = bank->switches[index].values;
    bool owns = within(values, COUNT(values));
    for (uint32_t i = 0; owns && i < values.count; i++) {
        owns = is_value_of(bank, values.first + i, index);
    }
    return owns;
}

static bool switch_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_switch *record = &bank->switches[index];
    return record->name < COUNT(text) && owns_its_values(bank, index) &&
           (record->default_value == EAR_NONE || is_value_of(bank, record->default_value, index));
}

static bool value_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_value *value = &bank->values[index];
    return value->name < COUNT(text) && value->owner < COUNT(switches) &&
           index - bank->switches[value->owner].values.first <
               bank->switches[value->owner].values.count &&
           indices_below(bank, value->leaves, COUNT(leaves));
}

static bool parameter_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_parameter *parameter = &bank->parameters[index];
    return parameter->name < COUNT(text) && range_ok(parameter->range, -FLT_MAX, FLT_MAX) &&
           between(parameter->default_value, parameter->range.low, parameter->range.high) &&
           time_ok(parameter->glide_ticks) && optional(parameter->when, COUNT(values));
}

static bool group_ok(const ear_bank *bank, uint32_t index) {
    const ear_bank_group *group = &bank->groups[index];
    return group->name < COUNT(text) && indices_below(bank, group->events, COUNT(events)) &&
           indices_below(bank, group->values, COUNT(values));
}

static bool pattern_ok(const ear_bank *bank, uint32_t index) {
    return bank->patterns[index].text < COUNT(text) && bank->patterns[index].event < COUNT(events);
}

bool ear_check_names(const ear_bank *bank) {
    return COUNT(switches) > 0 && COUNT(parameters) > 0 && all_ok(bank, COUNT(names), name_ok) &&
           all_ok(bank, COUNT(switches), switch_ok) && all_ok(bank, COUNT(values), value_ok) &&
           all_ok(bank, COUNT(parameters), parameter_ok) && all_ok(bank, COUNT(groups), group_ok) &&
           all_ok(bank, COUNT(patterns), pattern_ok);
}
