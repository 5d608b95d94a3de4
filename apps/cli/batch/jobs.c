/* A --jobs list: a row a picture, and a column a flag. */
#include "plan.h"
#include "scene/file.h"
#include "scene/flags.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char *const own_columns[] = {"input", "output", "scene", "frame", NULL};

static const char *list_path(const plan *p) { return p->arguments->values[OPTION_JOBS]; }

/* A heading may keep its flag's dashes. */
static const char *heading(const plan *p, size_t column) {
    const char *name = p->list.names[column];
    name += strspn(name, "-");
    return strcmp(name, "frames") == 0 ? "frame" : name;
}

static bool is_own(const char *name) {
    size_t i = 0;
    while (own_columns[i] && strcmp(own_columns[i], name) != 0)
        i++;
    return own_columns[i] != NULL;
}

static size_t column_named(const plan *p, const char *name) {
    size_t column = 0;
    while (column < p->list.columns && strcmp(heading(p, column), name) != 0)
        column++;
    return column;
}

/* Empty if there is no such column. */
static const char *cell_named(const plan *p, size_t row, const char *name) {
    size_t column = column_named(p, name);
    return column < p->list.columns ? io_csv_cell(&p->list, row, column) : "";
}

static file_name beside_list(const plan *p, const char *path) {
    const char *list = list_path(p), *slash = strrchr(list, '/');
    int folder = slash && path[0] && path[0] != '/' ? (int)(slash + 1 - list) : 0;
    file_name name;
    snprintf(name.text, sizeof name.text, "%.*s%s", folder, list, path);
    return name;
}

/* The scene file, under the command line's flags, under the row's. */
static bool gather(const plan *p, size_t row, scene_settings *store, io_error *error) {
    scene_origin origin = {list_path(p), p->list.lines[row]};
    file_name own_path = beside_list(p, cell_named(p, row, "scene"));
    const char *path = own_path.text[0] ? own_path.text : p->arguments->values[OPTION_SCENE];
    scene_settings flags = {0};
    bool ok = !path || scene_read_file(store, path, error);
    for (size_t column = 0; ok && column < p->list.columns; column++) {
        const char *name = heading(p, column), *cell = io_csv_cell(&p->list, row, column);
        if (cell[0] && !is_own(name))
            ok = scene_set_flag_at(&flags, name, cell, origin, error) == SCENE_FLAG_OK;
    }
    ok = ok && scene_settings_overlay(store, &p->arguments->flags, error) &&
         scene_settings_overlay(store, &flags, error);
    scene_settings_free(&flags);
    return ok;
}

bool jobs_item(const plan *p, size_t row, plan_item *item, io_error *error) {
    *item = (plan_item){.input_name = cell_named(p, row, "input"),
                        .output_name = cell_named(p, row, "output"),
                        .number = (int32_t)p->list.lines[row]};
    item->input = beside_list(p, item->input_name);
    item->output = beside_list(p, item->output_name);
    if (!item->input_name[0] || !item->output_name[0])
        return io_fail(error, "the %s is empty", item->input_name[0] ? "output" : "input");
    const char *given = cell_named(p, row, "frame");
    char *end = NULL;
    long frame = given[0] ? strtol(given, &end, 10) : 1;
    if ((end && *end) || frame < -LAST_FRAME || frame > LAST_FRAME)
        return io_fail(error, "frame must be a whole number, not %s", scene_quote(given).text);
    scene_settings store = {0};
    scene still = {0};
    bool ok = gather(p, row, &store, error) && scene_load(&still, NULL, &store, error) &&
              scene_at_frame(&item->world, &still, (int32_t)frame, error);
    scene_free(&still);
    scene_settings_free(&store);
    return ok;
}

static bool check_columns(const plan *p, io_error *error) {
    for (size_t i = 0; i < 2; i++)
        if (column_named(p, own_columns[i]) == p->list.columns)
            return io_fail(error, "the first row must name the columns, and one of them %s",
                           own_columns[i]);
    for (size_t column = 0; column < p->list.columns; column++) {
        const char *name = heading(p, column);
        if (!is_own(name) && !scene_check_flag(name, own_columns, error))
            return io_fail_in(error,
                              "column %zu is neither input, output, scene, frame nor a scene "
                              "key",
                              column + 1);
    }
    return true;
}

/* One spelling for a file, though it and its folders may not be there yet. */
static file_name true_name(const char *path) {
    file_name name = {""}, head;
    snprintf(head.text, sizeof head.text, "%s%s", path[0] == '/' ? "" : "./", path);
    file_name whole = head;
    size_t known = strlen(head.text);
    while (!realpath(known ? head.text : "/", name.text) && known > 0) {
        const char *slash = strrchr(head.text, '/');
        known = slash ? (size_t)(slash - head.text) : 0;
        head.text[known] = '\0';
    }
    char *state = NULL;
    for (const char *part = strtok_r(whole.text + known, "/", &state); part;
         part = strtok_r(NULL, "/", &state)) {
        char *slash = strrchr(name.text, '/');
        size_t used = strlen(name.text);
        if (slash && strcmp(part, "..") == 0)
            *slash = '\0';
        else if (strcmp(part, ".") != 0)
            snprintf(name.text + used, sizeof name.text - used, "/%s", part);
    }
    return name;
}

/* `files` maps each file to the line that writes it, or to minus a line that reads it. */
static bool claim(json_t *files, const char *path, json_int_t user, bool may_replace_own,
                  io_error *error) {
    if (!path || !path[0])
        return true;
    file_name name = true_name(path);
    json_int_t other = json_integer_value(json_object_get(files, name.text));
    if (other > 0 && user > 0 && other != user)
        return io_fail(error, "lines %lld and %lld both write %s", other, user, path);
    if (other == -user && !may_replace_own)
        return io_fail(error,
                       "line %lld: with --skip-existing or --shard, no output may replace "
                       "its input",
                       llabs(user));
    if (other * user < 0 && other != -user)
        return io_fail(error,
                       "line %lld writes %s, which line %lld reads; rows must be independent",
                       user > 0 ? user : other, path, user > 0 ? -other : -user);
    return (other && user < 0) ||
           json_object_set_new_nocheck(files, name.text, json_integer(user)) == 0 ||
           io_fail(error, "out of memory");
}

/* Of all shards' rows. One that is wrong in itself is reported when its turn comes. */
static bool check_files(const plan *p, io_error *error) {
    const char *const *values = p->arguments->values;
    bool may_replace = !values[OPTION_SKIP] && !values[OPTION_SHARD], ok = true;
    json_t *files = json_object();
    for (size_t row = 0; ok && row < p->list.rows; row++) {
        plan_item item;
        jobs_item(p, row, &item, error);
        plan_outputs outputs = plan_outputs_of(&item.world, item.output.text);
        ok = claim(files, item.input.text, -item.number, true, error) &&
             claim(files, item.world.depth.file, -item.number, true, error);
        for (size_t i = 0; ok && i < PLAN_OUTPUTS; i++)
            ok = claim(files, outputs.paths[i], item.number, may_replace, error);
        scene_free(&item.world);
    }
    json_decref(files);
    return ok;
}

bool jobs_read(plan *p, io_error *error) {
    const char *shared_scene = p->arguments->values[OPTION_SCENE];
    scene_settings store = {0};
    bool ok = !shared_scene || scene_read_file(&store, shared_scene, error);
    scene_settings_free(&store);
    return ok && io_csv_read(&p->list, list_path(p), error) &&
           ((check_columns(p, error) && check_files(p, error)) ||
            io_fail_in(error, "%s", list_path(p)));
}
