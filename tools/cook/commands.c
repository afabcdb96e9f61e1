/* The lines of `do` nodes, with indices for their names. */
#include "cook/cooker.h"

static bool is_of_language(const model_command *command) {
    return command->subject && command->subject->index == EAR_LANGUAGE_SWITCH;
}

static uint16_t flags_of(const model_command *command) {
    const ear_command_data *data = &command->data;
    return (uint16_t)((data->loop ? EAR_FLAG_LOOP : 0) | (data->layer ? EAR_FLAG_LAYER : 0) |
                      (data->on ? EAR_FLAG_ON : 0) | (command->parameter ? EAR_FLAG_PARAMETER : 0) |
                      (command->on_global || is_of_language(command) ? EAR_FLAG_GLOBAL : 0));
}

/* In the numbering of bank/reference.h. */
static uint32_t reference_of(const cooker *cook, const model_command *command) {
    uint32_t first_value = cook->model->events->len;
    if (command->group) {
        return first_value + cook->tables.values->len + command->group->index;
    }
    return command->subject ? first_value + cooker_value(cook, command->subject, command->value)
                            : command->event->index;
}

static void name_operands(const cooker *cook, const model_command *command,
                          ear_bank_command *record) {
    ear_command_type type = command->data.type;
    if (type == EAR_COMMAND_LOAD || type == EAR_COMMAND_UNLOAD) {
        record->subject = reference_of(cook, command);
    } else if (command->subject) {
        record->subject = command->subject->index;
        record->value = cooker_value(cook, command->subject, command->value);
    } else if (command->parameter) {
        const model_parameter *parameter = command->parameter;
        record->subject = parameter->index;
        record->number = (float)ear_clamp(record->number, parameter->low, parameter->high);
    } else if (command->snapshot) {
        record->subject = command->snapshot->index;
    } else if (command->event) {
        record->subject = command->event->index;
    }
}

static void add_command(cooker *cook, const model_command *command) {
    const ear_command_data *data = &command->data;
    ear_bank_command record = {
        .type = (uint16_t)data->type,
        .flags = flags_of(command),
        .sync = (uint16_t)data->sync,
        .shape = (uint16_t)data->shape,
        .subject = EAR_NONE,
        .value = data->type == EAR_COMMAND_FINISH ? data->index : EAR_NONE,
        .bus = command->bus ? command->bus->index : EAR_NONE,
        .number = data->number,
        .label = data->label,
        .time_ticks = ear_ticks_of_seconds(data->time_s),
        .fade_frames =
            data->fade_s < 0 ? EAR_NO_FADE : ear_nearest_frame(ear_ticks_of_seconds(data->fade_s)),
        .volume_db = MAX(data->volume_db, EAR_OFF_DB),
        .pitch_st = data->pitch_st,
        .near_m = data->near_m,
        .far_m = data->far_m,
    };
    if (command->as_name) {
        record.value = tables_share_text(&cook->tables, command->as_name);
    }
    name_operands(cook, command, &record);
    table_add(cook->tables.commands, &record);
}

void cook_commands(cooker *cook) {
    for (uint32_t i = 0; i < cook->nodes->len; i++) {
        cook_node *node = cook->nodes->pdata[i];
        if (node->model->kind != MODEL_DO) {
            continue;
        }
        uint32_t first = cook->tables.commands->len;
        for (uint32_t k = 0; k < node->model->commands->len; k++) {
            add_command(cook, &g_array_index(node->model->commands, model_command, k));
        }
        node->commands = table_since(cook->tables.commands, first);
    }
}
