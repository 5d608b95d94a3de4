#include "scene/camera_file.h"

#include "io/camera_path.h"
#include "io/csv.h"
#include "io/output.h"
#include "scene/check.h"
#include "scene/keyframes.h"
#include "scene/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    scene_settings *store;
    scene_block *block;
    const char *path;
    io_error *error;
} reader;

/* A key of several numbers has a column for each, or one that holds them all. */
typedef struct column_set {
    const char *key, *parts[4];
} column_set;

static const column_set column_sets[] = {
    {"position", {"position_x", "position_y", "position_z"}},
    {"target", {"target_x", "target_y", "target_z"}},
    {"rotation", {"rotation_x", "rotation_y", "rotation_z"}},
    {"up", {"up_x", "up_y", "up_z"}},
    {"intrinsics", {"fx", "fy", "cx", "cy"}},
    {.key = "fov"},
    {.key = "hfov"},
    {.key = "lens"},
    {.key = "sensor_width"},
    {.key = "ortho_height"},
    {.key = "target_distance"},
    {.key = "near"},
    {.key = "far"},
};
enum { SET_COUNT = sizeof column_sets / sizeof *column_sets };

static bool holds_numbers(const io_csv *table, size_t column) {
    for (size_t row = 0; row < table->rows; row++)
        if (strspn(io_csv_cell(table, row, column), "0123456789+-.[") > 0)
            return true;
    return false;
}

static bool check_column(const reader *r, const char *name) {
    scene_guess guess = {.typed = name};
    scene_guess_offer(&guess, "frame", "frame");
    bool is_known = strcmp(name, "frame") == 0;
    for (const column_set *set = column_sets; set < column_sets + SET_COUNT; set++) {
        for (int i = 0; i < 5; i++) {
            const char *known = i < 4 ? set->parts[i] : set->key;
            if (known) {
                is_known |= strcmp(name, known) == 0;
                scene_guess_offer(&guess, known, known);
            }
        }
    }
    if (!is_known && guess.advice.text[0])
        return io_fail(r->error, "%s: unknown column %s; did you mean %s?", r->path,
                       scene_quote(name).text, guess.advice.text);
    return is_known || io_fail(r->error,
                               "%s: unknown column %s; the first row must name the columns, as in "
                               "frame,position_x,position_y,position_z,rotation_x,rotation_y,"
                               "rotation_z,lens",
                               r->path, scene_quote(name).text);
}

/* "position.x", "Position X" and "camera.position_x" are all position_x. A column of words is a
 * note. */
static bool tidy_names(const reader *r, io_csv *table) {
    for (size_t i = 0; i < table->columns; i++) {
        char *name = table->names[i];
        if (strncmp(name, "camera.", 7) == 0)
            memmove(name, name + 7, strlen(name) - 6);
        for (char *c = name; (c = strpbrk(c, ". "));)
            *c = '_';
        if (holds_numbers(table, i) && !check_column(r, name))
            return false;
        if (io_csv_column(table, name) != (int)i)
            return io_fail(r->error, "%s: two columns are named %s", r->path, name);
    }
    return true;
}

/* Leaves `count` at 0 if the table does not give the key. */
static bool find_columns(const reader *r, const io_csv *table, const column_set *set,
                         int columns[4], size_t *count) {
    const char *missing = NULL;
    *count = 0;
    for (int i = 0; i < 4 && set->parts[i]; i++) {
        columns[*count] = io_csv_column(table, set->parts[i]);
        missing = columns[*count] < 0 ? set->parts[i] : missing;
        *count += columns[*count] >= 0;
    }
    int whole = io_csv_column(table, set->key);
    if (*count > 0 && (missing || whole >= 0))
        return io_fail(r->error, "%s: the column %s %s", r->path, whole >= 0 ? set->key : missing,
                       whole >= 0 ? "repeats those of its parts" : "is missing");
    if (whole >= 0)
        columns[(*count)++] = whole;
    return true;
}

/* A row that leaves a key empty has no keyframe for it. */
static bool read_columns(const reader *r, const io_csv *table, const column_set *set) {
    int columns[4], frames = io_csv_column(table, "frame");
    size_t count;
    scene_key key;
    if (!find_columns(r, table, set, columns, &count))
        return false;
    if (count == 0 || !scene_key_named(r->block->section, set->key, &key))
        return true;
    scene_track *track = scene_track_create(table->rows, r->error);
    bool ok = track;
    for (size_t row = 0; ok && row < table->rows; row++) {
        scene_phrase text = {""}, place = {""};
        for (size_t i = 0; i < count; i++)
            scene_append(&text, "%s%s", i ? "," : "", io_csv_cell(table, row, (size_t)columns[i]));
        scene_append(&place, "%zu", row + 1);
        const char *frame = frames < 0 ? place.text : io_csv_cell(table, row, (size_t)frames);
        ok = strlen(text.text) < count ||
             scene_track_add(track, r->block->section, &key, frame, text.text,
                             (scene_origin){r->path, table->lines[row]}, r->error);
    }
    ok = ok && (track->count == 0 || scene_put_track(r->store, r->block, &key, track,
                                                     (scene_origin){r->path, 1}, r->error));
    scene_track_release(track);
    return ok;
}

static bool read_table(const reader *r) {
    io_csv table;
    bool ok = io_csv_read(&table, r->path, r->error) && tidy_names(r, &table);
    for (size_t i = 0; ok && i < SET_COUNT; i++)
        ok = read_columns(r, &table, &column_sets[i]);
    io_csv_free(&table);
    return ok && (r->block->count > 0 ||
                  io_fail(r->error, "%s: it gives no value of the camera", r->path));
}

static bool put_text(const reader *r, const char *name, const char *text) {
    scene_setting setting = {.value.text = text, .origin = {r->path, 1}};
    scene_key_named(r->block->section, name, &setting.key);
    return scene_settings_put(r->store, r->block, &setting, r->error);
}

/* Undoes vec3_rotate. The last angle is found from what the others leave, so that it holds where
 * they lock. */
static void find_angles(vec3 forward, vec3 up, double angles[3]) {
    vec3 x = vec3_unit(vec3_cross(forward, up)), y = vec3_cross(x, forward);
    angles[0] = 0;
    angles[1] = atan2(-x.z, hypot(x.x, x.y)) / SCENE_DEGREE;
    angles[2] = atan2(x.y, x.x) / SCENE_DEGREE;
    angles[0] = atan2(vec3_dot(y, vec3_rotate((vec3){0, 0, 1}, angles)),
                      vec3_dot(y, vec3_rotate((vec3){0, 1, 0}, angles))) /
                SCENE_DEGREE;
}

/* glTF's up is +y. Turning that to +z undoes just what Blender's exporter does. */
static bool put_path(const reader *r, const io_camera_path *path, vec3 zenith) {
    const io_camera *first = path->frames;
    const char *names[] = {"position", "rotation", first->is_orthographic ? "ortho_height" : "fov"};
    bool ok = !first->name[0] || put_text(r, "name", first->name);
    for (int k = 0; ok && k < 3; k++) {
        scene_track *track = scene_track_create(path->count, r->error);
        for (size_t n = 0; track && n < path->count; n++) {
            const io_camera *now = &path->frames[n];
            scene_keyframe *added = &track->keys[track->count++];
            added->frame = path->first_frame + (double)n;
            if (k == 0)
                vec3_store(vec3_from_y_up(vec3_of(now->position), zenith), added->numbers);
            else if (k == 1)
                find_angles(vec3_from_y_up(vec3_of(now->forward), zenith),
                            vec3_from_y_up(vec3_of(now->up), zenith), added->numbers);
            else
                added->numbers[0] = now->is_orthographic ? now->ortho_height : now->fov;
        }
        scene_key key;
        ok = track && scene_key_named(r->block->section, names[k], &key) &&
             scene_put_track(r->store, r->block, &key, track, (scene_origin){r->path, 1}, r->error);
        scene_track_release(track);
    }
    return ok;
}

static bool read_gltf(const reader *r, const scene *world) {
    io_camera_path path;
    bool ok = io_read_camera_path(r->path, world->rig.name, world->rig.fps, &path, r->error) &&
              put_path(r, &path, vec3_unit(vec3_of(world->camera.world_up)));
    free(path.frames);
    return ok;
}

static bool is_gltf(const char *path) {
    return io_has_extension(path, ".gltf") || io_has_extension(path, ".glb");
}

static bool check_keys(const scene_rig *rig, const scene_block *given, io_error *error) {
    static const char *const of_gltf[] = {"fps", "name"};
    for (int i = 0; i < 2; i++)
        if (scene_block_find(given, of_gltf[i]) && !(rig->file && is_gltf(rig->file)))
            return scene_blame(given, of_gltf[i], "needs a glTF in camera.file", error);
    return !rig->file || is_gltf(rig->file) || io_has_extension(rig->file, ".csv") ||
           io_has_extension(rig->file, ".tsv") || io_has_extension(rig->file, ".txt") ||
           scene_blame(given, "file", "must end in .gltf, .glb or .csv", error);
}

bool scene_read_camera_file(scene *world, io_error *error) {
    const scene_block *given = scene_settings_block(&world->settings, "camera");
    const scene_rig *rig = &world->rig;
    const double *up = world->camera.world_up;
    if (!check_keys(rig, given, error))
        return false;
    /* All that decides what is read, which is kept as the origin of what was. */
    char source[3 * 4096];
    snprintf(source, sizeof source, "%a %a %a %a %.999s\n%s", rig->fps, up[0], up[1], up[2],
             rig->name ? rig->name : "", rig->file ? rig->file : "");
    const scene_settings *filed = world->settings.filed;
    if (filed && strcmp(filed->top.inner->origin.file, source) == 0)
        return true;
    scene_settings_drop_filed(&world->settings);
    if (!rig->file)
        return true;

    reader r = {world->settings.filed = calloc(1, sizeof *filed), NULL, rig->file, error};
    if (!r.store)
        return io_fail(error, "out of memory");
    r.block = scene_settings_open(r.store, given->section, (scene_origin){source, 0}, error);
    return r.block && (is_gltf(rig->file) ? read_gltf(&r, world) : read_table(&r));
}

const scene_setting *scene_filed_camera_key(const scene *world, const char *key) {
    const scene_settings *filed = world->settings.filed;
    const scene_setting *setting = filed ? scene_block_find(filed->top.inner, key) : NULL;
    const scene_block *given = setting ? scene_settings_block(&world->settings, "camera") : NULL;
    for (size_t i = 0; given && i < given->count; i++) {
        const scene_key *other = &given->settings[i].key;
        if (strcmp(other->param.name, key) == 0 ||
            (strcmp(other->param.name, "file") != 0 &&
             scene_keys_exclude(given->section, other, &setting->key)))
            return NULL;
    }
    return setting;
}
