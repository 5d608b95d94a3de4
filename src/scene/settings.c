#include "scene/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void scene_settings_free(scene_settings *store) {
    for (size_t i = 0; i < store->count; i++)
        free(store->blocks[i].settings);
    for (size_t i = 0; i < store->string_count; i++)
        free(store->strings[i]);
    free(store->blocks);
    free(store->strings);
    *store = (scene_settings){0};
}

bool scene_fail_at(io_error *error, scene_origin origin) {
    if (origin.file)
        io_fail_in(error, "%s:%zu", origin.file, origin.line);
    return false;
}

scene_label scene_label_of(const scene_section *section, const char *key, scene_origin origin) {
    bool has_key = key && !section->is_value;
    scene_label label;
    snprintf(label.text, sizeof label.text, "%s%s%s%s", origin.file ? "" : "--", section->name,
             has_key ? "." : "", has_key ? key : "");
    return label;
}

/* Points *text, unless it is null, at the store's own copy. */
static bool keep_string(scene_settings *store, const char **text, io_error *error) {
    if (!*text)
        return true;
    for (size_t i = 0; i < store->string_count; i++) {
        if (strcmp(store->strings[i], *text) == 0) {
            *text = store->strings[i];
            return true;
        }
    }
    char **strings = realloc(store->strings, (store->string_count + 1) * sizeof *strings);
    if (!strings)
        return io_fail(error, "out of memory");
    store->strings = strings;
    *text = strings[store->string_count] = strdup(*text);
    if (!*text)
        return io_fail(error, "out of memory");
    store->string_count++;
    return true;
}

static scene_block *first_block(const scene_settings *store, const scene_section *section) {
    for (size_t i = 0; i < store->count; i++)
        if (store->blocks[i].section == section)
            return &store->blocks[i];
    return NULL;
}

static size_t item_count(const scene_settings *store, const scene_section *section) {
    size_t count = 0;
    for (size_t i = 0; i < store->count; i++)
        count += store->blocks[i].section == section;
    return count;
}

scene_block *scene_settings_open(scene_settings *store, const scene_section *section,
                                 scene_origin origin, io_error *error) {
    scene_block *block = section->list_limit ? NULL : first_block(store, section);
    if (block)
        return block;
    if (section->list_limit && item_count(store, section) == section->list_limit) {
        io_fail(error, "%s can have at most %zu items", section->name, section->list_limit);
        scene_fail_at(error, origin);
        return NULL;
    }
    if (!keep_string(store, &origin.file, error))
        return NULL;
    scene_block *blocks = realloc(store->blocks, (store->count + 1) * sizeof *blocks);
    if (!blocks) {
        io_fail(error, "out of memory");
        return NULL;
    }
    store->blocks = blocks;
    blocks[store->count] = (scene_block){.section = section, .origin = origin};
    return &blocks[store->count++];
}

static scene_block *rival_block(const scene_settings *store, const scene_section *section) {
    for (size_t i = 0; i < store->count; i++)
        if (store->blocks[i].is_on && scene_sections_exclude(store->blocks[i].section, section))
            return &store->blocks[i];
    return NULL;
}

static bool turn_on(scene_settings *store, scene_block *block, io_error *error) {
    const scene_block *rival = rival_block(store, block->section);
    if (rival) {
        io_fail(error, "%s and %s cannot both be on: a frame has one %s",
                scene_label_of(rival->section, NULL, rival->origin).text,
                scene_label_of(block->section, NULL, block->origin).text, block->section->slot);
        return scene_fail_at(error, block->origin);
    }
    block->is_on = true;
    return true;
}

static void turn_off(scene_block *block) {
    block->is_on = false;
    block->starts_afresh = true;
    block->count = 0;
}

bool scene_settings_switch(scene_settings *store, scene_block *block, bool is_on, io_error *error) {
    if (is_on && !turn_on(store, block, error))
        return false;
    if (!is_on)
        turn_off(block);
    block->starts_afresh = true;
    return true;
}

static bool check_rivals(const scene_block *block, const scene_setting *setting, io_error *error) {
    for (size_t i = 0; i < block->count; i++) {
        const scene_setting *other = &block->settings[i];
        if (!scene_keys_exclude(block->section, &other->key, &setting->key))
            continue;
        io_fail(error, "%s and %s exclude one another: give only one",
                scene_label_of(block->section, other->key.param.name, other->origin).text,
                scene_label_of(block->section, setting->key.param.name, setting->origin).text);
        return scene_fail_at(error, setting->origin);
    }
    return true;
}

bool scene_settings_put(scene_settings *store, scene_block *block, const scene_setting *setting,
                        io_error *error) {
    scene_setting kept = *setting;
    if (!check_rivals(block, &kept, error) || !keep_string(store, &kept.origin.file, error) ||
        !keep_string(store, &kept.value.text, error) || !turn_on(store, block, error))
        return false;
    const scene_setting *old = scene_block_find(block, kept.key.param.name);
    if (old) {
        block->settings[old - block->settings] = kept;
        return true;
    }
    scene_setting *settings = realloc(block->settings, (block->count + 1) * sizeof *settings);
    if (!settings)
        return io_fail(error, "out of memory");
    block->settings = settings;
    settings[block->count++] = kept;
    return true;
}

static bool displaces(const scene_block *over, const scene_key *key) {
    for (size_t i = 0; i < over->count; i++) {
        const scene_key *given = &over->settings[i].key;
        if (given->home == SCENE_KEY_PRESET ? scene_preset_replaces(over->section, key)
                                            : scene_keys_exclude(over->section, given, key))
            return true;
    }
    return false;
}

static bool overlay_block(scene_settings *store, const scene_block *over, io_error *error) {
    scene_block *block = scene_settings_open(store, over->section, over->origin, error);
    if (!block)
        return false;
    if (over->starts_afresh)
        turn_off(block);
    if (!over->is_on)
        return true;
    scene_block *rival = rival_block(store, over->section);
    if (rival)
        turn_off(rival);
    block->is_on = true;

    size_t kept = 0;
    for (size_t i = 0; i < block->count; i++)
        if (!displaces(over, &block->settings[i].key))
            block->settings[kept++] = block->settings[i];
    block->count = kept;
    for (size_t i = 0; i < over->count; i++)
        if (!scene_settings_put(store, block, &over->settings[i], error))
            return false;
    return true;
}

bool scene_settings_overlay(scene_settings *store, const scene_settings *over, io_error *error) {
    /* A list is replaced whole. */
    size_t kept = 0;
    for (size_t i = 0; i < store->count; i++) {
        scene_block block = store->blocks[i];
        if (block.section->list_limit && first_block(over, block.section))
            free(block.settings);
        else
            store->blocks[kept++] = block;
    }
    store->count = kept;
    for (size_t i = 0; i < over->count; i++)
        if (!overlay_block(store, &over->blocks[i], error))
            return false;
    return true;
}

const scene_block *scene_settings_block(const scene_settings *store, const char *section) {
    const scene_block *block = first_block(store, scene_section_named(section));
    return block && block->is_on ? block : NULL;
}

const scene_block *scene_settings_item(const scene_settings *store, const char *section,
                                       size_t index) {
    const scene_section *list = scene_section_named(section);
    for (size_t i = 0; i < store->count; i++)
        if (store->blocks[i].section == list && index-- == 0)
            return &store->blocks[i];
    return NULL;
}

const scene_setting *scene_block_find(const scene_block *block, const char *key) {
    for (size_t i = 0; block && i < block->count; i++)
        if (strcmp(block->settings[i].key.param.name, key) == 0)
            return &block->settings[i];
    return NULL;
}
