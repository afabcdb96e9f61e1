#include "cook/cook.h"

#include "base/memory.h"
#include "cook/cooker.h"
#include "cook/header.h"

struct cooked_project {
    project_model *model;
    media_store *store;
    GPtrArray *files; /* these three are as in `cooker` */
    GPtrArray *setups;
    GPtrArray *stored_data;
    ear_bank bank;
};

static bool seal(const cooker *cook, ear_bank *bank) {
    ear_result result = tables_seal(&cook->tables, bank);
    g_autofree char *path = g_build_filename(cook->model->folder, "earshot.yaml", NULL);
    text_place place = {.file = path};
    if (result == EAR_ERROR_FULL) {
        diagnose_error(cook->list, place, "the project is too large: its tables would pass 1 GiB");
    } else if (result == EAR_ERROR_MEMORY) {
        diagnose_error(cook->list, place, "there is not enough memory to build the bank");
    } else if (result != EAR_OK) {
        diagnose_error(cook->list, place,
                       "the runtime would refuse this project's bank, which is a fault in Earshot");
    }
    return result == EAR_OK;
}

static bool run_passes(cooker *cook, cooked_project *project, media_progress progress, void *user) {
    survey_project(cook);
    survey_traits(cook);
    cook_sections(cook);
    cook_mix(cook);
    cook_commands(cook);
    cook_names(cook);
    cook_sources(cook, project->store, progress, user);
    cook_events(cook);
    if (diagnostics_error_count(cook->list) > 0) {
        return false;
    }
    cook_files(cook);
    cook_leaves(cook);
    cook_played(cook);
    if (diagnostics_error_count(cook->list) > 0 || !seal(cook, &project->bank)) {
        return false;
    }
    warn_of_budget(cook, &project->bank);
    return true;
}

cooked_project *cook_project(const char *folder, diagnostics *list, media_progress progress,
                             void *user) {
    return cook_model(project_read(folder, list), list, progress, user);
}

cooked_project *cook_model(project_model *model, diagnostics *list, media_progress progress,
                           void *user) {
    if (!model) {
        return NULL;
    }
    g_autoptr(cooked_project) project = g_new0(cooked_project, 1);
    project->model = model;
    project->store = media_store_open(model->folder);
    project->files = g_ptr_array_new_with_free_func(cook_file_free);
    project->setups = g_ptr_array_new();
    project->stored_data = g_ptr_array_new();

    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) node_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) needs_of = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, g_free);
    cooker cook = {
        .model = model,
        .list = list,
        .nodes = nodes,
        .node_of = node_of,
        .needs_of = needs_of,
        .files = project->files,
        .setups = project->setups,
        .stored_data = project->stored_data,
    };
    tables_init(&cook.tables);
    bool cooked = run_passes(&cook, project, progress, user);
    tables_clear(&cook.tables);
    return cooked ? g_steal_pointer(&project) : NULL;
}

void cooked_project_free(cooked_project *project) {
    if (!project) {
        return;
    }
    ear_allocator allocator = ear_system_allocator();
    ear_bank_close(&project->bank, &allocator);
    g_ptr_array_unref(project->stored_data);
    g_ptr_array_unref(project->setups);
    g_ptr_array_unref(project->files);
    media_store_close(project->store);
    project_model_free(project->model);
    g_free(project);
}

cook_summary cook_summarise(const cooked_project *project) {
    const ear_bank_header *header = project->bank.header;
    cook_summary summary = {
        .events = header->events.count,
        .files = header->files.count,
        .bank_bytes = header->table_bytes + header->media_bytes,
    };
    for (uint32_t i = 0; i < project->files->len; i++) {
        summary.files_cooked += !((const cook_file *)project->files->pdata[i])->media->was_cached;
    }
    return summary;
}

bool cook_write_bank(cooked_project *project, FILE *to, diagnostics *list) {
    (void)fwrite(project->bank.header, 1, project->bank.header->table_bytes, to);
    for (uint32_t i = 0; i < project->setups->len; i++) {
        GBytes *setup = project->setups->pdata[i];
        (void)fwrite(g_bytes_get_data(setup, NULL), 1, g_bytes_get_size(setup), to);
    }
    for (uint32_t i = 0; i < project->stored_data->len; i++) {
        const cook_file *file = project->stored_data->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!media_write_data(project->store, file->media, to, &error)) {
            if (ferror(to)) {
                break; /* the caller reports it, since only the caller knows the output's name */
            }
            diagnose_error(list, file->place, "%s", error->message);
            return false;
        }
    }
    return true;
}

const ear_bank *cook_tables(const cooked_project *project) {
    return &project->bank;
}

const project_model *cook_model_of(const cooked_project *project) {
    return project->model;
}

project_model *cook_take_model(cooked_project *project) {
    return g_steal_pointer(&project->model);
}

char *cook_header_text(const cooked_project *project, const char *header_name) {
    return header_text(&project->bank, header_name);
}
