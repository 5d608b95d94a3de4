#include "plan.h"

#include "io/output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file that really has # in its name is just a file. */
static bool is_numbered_input(const char *path) {
    return path && name_is_numbered(path) && access(path, F_OK) != 0;
}

static bool is_numbered(const scene_block *block, const scene_setting *setting) {
    if (setting->key.param.type != BRUME_PARAM_PATH ||
        block->section == scene_section_named("camera"))
        return false;
    return block->section == scene_section_named("output") ? name_is_numbered(setting->value.text)
                                                           : is_numbered_input(setting->value.text);
}

/* Sections nest only a few deep. NOLINTBEGIN(misc-no-recursion) */

static const char *first_numbered_input(const scene_block *block) {
    if (block->section == scene_section_named("output"))
        return NULL;
    for (size_t i = 0; i < block->count; i++)
        if (is_numbered(block, &block->settings[i]))
            return block->settings[i].value.text;
    const char *found = NULL;
    for (size_t i = 0; !found && i < block->inner_count; i++)
        found = first_numbered_input(&block->inner[i]);
    return found;
}

static bool number_paths(scene_settings *store, scene_block *block, int32_t frame,
                         io_error *error) {
    for (size_t i = 0; i < block->count; i++) {
        scene_setting setting = block->settings[i];
        if (!is_numbered(block, &setting))
            continue;
        file_name name = name_of_frame(setting.value.text, frame);
        setting.value.text = name.text;
        if (!scene_settings_put(store, block, &setting, error))
            return false;
    }
    for (size_t i = 0; i < block->inner_count; i++)
        if (!number_paths(store, &block->inner[i], frame, error))
            return false;
    return true;
}

/* NOLINTEND(misc-no-recursion) */

static void name_file(file_name *name, const char *path, bool has_number, int32_t frame) {
    if (has_number)
        *name = name_of_frame(path, frame);
    else
        snprintf(name->text, sizeof name->text, "%s", path ? path : "");
}

bool plan_frame(const plan *p, int32_t frame, plan_item *item, io_error *error) {
    bool is_sequence = p->kind == PLAN_SEQUENCE;
    *item = (plan_item){
        .input_name = item->input.text, .output_name = item->output.text, .number = frame};
    name_file(&item->input, p->input, is_numbered_input(p->input), frame);
    name_file(&item->output, p->arguments->values[OPTION_OUTPUT], is_sequence, frame);
    scene_settings settings = {0};
    scene named = {0};
    bool ok = scene_settings_overlay(&settings, &p->world->settings, error) &&
              (!is_sequence || number_paths(&settings, &settings.top, frame, error)) &&
              scene_load(&named, NULL, &settings, error) &&
              scene_at_frame(&item->world, &named, frame, error);
    scene_free(&named);
    scene_settings_free(&settings);
    return ok;
}

/* Shards take turns, so that each gets its share of the costly stretch of a shot. */
bool plan_item_at(const plan *p, size_t index, plan_item *item, io_error *error) {
    size_t place = p->shard + index * p->shards;
    if (p->kind == PLAN_LIST)
        return jobs_item(p, place, item, error);
    return plan_frame(p, p->kind == PLAN_ONE ? 1 : p->frames.numbers[place], item, error);
}

plan_outputs plan_outputs_of(const scene *world, const char *picture) {
    const scene_output *output = &world->output;
    return (plan_outputs){{picture, output->transmittance, output->inscatter, output->depth}};
}

static bool read_shard(plan *p, io_error *error) {
    const char *text = p->arguments->values[OPTION_SHARD];
    p->shards = 1;
    if (!text)
        return true;
    char *end;
    long shard = strtol(text, &end, 10), shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end || shard < 1 || shard > shards || shards > MOST_FRAMES)
        return io_fail(error, "--shard must be i/n with i from 1 to n, as in 2/8, not %s",
                       scene_quote(text).text);
    p->shard = (size_t)shard - 1;
    p->shards = (size_t)shards;
    return true;
}

static bool check_names(const plan *p, io_error *error) {
    const char *const *values = p->arguments->values;
    plan_outputs outputs = plan_outputs_of(p->world, values[OPTION_OUTPUT]);
    bool is_literal = p->input && name_is_numbered(p->input);
    for (size_t i = 0; i < PLAN_OUTPUTS; i++) {
        const char *path = outputs.paths[i];
        if (path && p->frames.count > 1 && !name_is_numbered(path))
            return io_fail(error,
                           "%s: %zu frames would go to this one file; put #### in its name for the "
                           "frame's number",
                           path, p->frames.count);
        if (path && p->kind == PLAN_ONE && name_is_numbered(path) && !is_literal)
            return io_fail(
                error, "%s: # stands for a frame's number; say which, as in --frames 1-240", path);
    }
    if (p->input && (values[OPTION_SKIP] || values[OPTION_SHARD]) &&
        io_is_same_file(p->input, values[OPTION_OUTPUT]))
        return io_fail(error,
                       "%s: with --skip-existing or --shard, no output may replace its input",
                       p->input);
    return true;
}

static bool find_frames(plan *p, io_error *error) {
    const char *chosen = p->arguments->values[OPTION_FRAMES];
    const char *source =
        is_numbered_input(p->input) ? p->input : first_numbered_input(&p->world->settings.top);
    p->kind = chosen || source ? PLAN_SEQUENCE : PLAN_ONE;
    if ((chosen && !frames_parse(&p->frames, chosen, error)) ||
        (source && !frames_on_disk(&p->on_disk, source, error)))
        return false;
    if (chosen || !source)
        return true;
    size_t size = p->on_disk.count * sizeof *p->on_disk.numbers;
    p->frames = (frame_list){malloc(size), p->on_disk.count};
    if (!p->frames.numbers)
        return io_fail(error, "out of memory");
    memcpy(p->frames.numbers, p->on_disk.numbers, size);
    scene_phrase gaps = frames_gaps(&p->frames);
    if (gaps.text[0])
        fprintf(stderr, "brume: warning: %s: these frames are not on disk: %s\n", source,
                gaps.text);
    return true;
}

bool plan_make(plan *p, const cli_arguments *arguments, const scene *world, io_error *error) {
    *p = (plan){.arguments = arguments, .world = world, .input = arguments->input};
    if (!read_shard(p, error))
        return false;
    size_t total = 1;
    if (arguments->values[OPTION_JOBS]) {
        p->kind = PLAN_LIST;
        if (!jobs_read(p, error))
            return false;
        total = p->list.rows;
    } else if (!find_frames(p, error) || !check_names(p, error)) {
        return false;
    } else if (p->kind == PLAN_SEQUENCE) {
        total = p->frames.count;
    }
    p->count = (total + p->shards - 1 - p->shard) / p->shards;
    return true;
}

void plan_free(plan *p) {
    free(p->frames.numbers);
    free(p->on_disk.numbers);
    io_csv_free(&p->list);
}
