#include "project/sections.h"

void read_settings(project_reader *reader, const section_fields *sections) {
    const doc_value *section = join_section(reader, sections->settings);
    name_table given = names_new(reader, "setting");
    for (guint i = 0; i < doc_count(section); i++) {
        const doc_value *key = doc_at(section, i).key;
        names_add(reader, &given, key->text, key->place);
    }
    setting_fields fields = {
        .voices.low = 256, .instances.low = 4096, .memory_bytes.low = 512e6, .keep_s.low = 30};
    read_fields(reader, section, &SETTING_TABLE, SCOPE_ANYWHERE, &fields);
    occlusion_fields occlusion = {.volume_db.low = -12, .lowpass_hz.low = 1000};
    if (fields.occlusion) {
        read_fields(reader, fields.occlusion, &OCCLUSION_TABLE, SCOPE_ANYWHERE, &occlusion);
    }
    reader->model->settings = (model_settings){
        .voices = (uint32_t)fields.voices.low,
        .instances = (uint32_t)fields.instances.low,
        .memory_bytes = (uint64_t)(fields.memory_bytes.low + 0.5),
        .keep_s = fields.keep_s.low,
        .occlusion_db = occlusion.volume_db.low,
        .occlusion_lowpass_hz = occlusion.lowpass_hz.low,
    };
}
