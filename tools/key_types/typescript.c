/* The keys that the web package takes, as interfaces. */
#include "key_types.h"

#include "config/live_keys.h"

#include <stdio.h>

static const char introduction[] =
    "// Generated from the parameter table: build the target `reference` to rewrite it.\n\n"
    "/** A list of numbers, such as `[0, 1, 0]`. */\n"
    "export type Vector = readonly number[];\n"
    "/** `'#RRGGBB'` or `0xRRGGBB` in sRGB, or three linear numbers. */\n"
    "export type Color = `#${string}` | number | Vector;\n";

static const char *plain_type(const brume_param *param) {
    if (param->type == BRUME_PARAM_CHOICE)
        return "";
    if (param->type == BRUME_PARAM_COLOR)
        return "Color";
    if (param->type == BRUME_PARAM_FLAG)
        return "boolean";
    if (param->type == BRUME_PARAM_CHANNELS || param->flags & SCENE_PARAM_ONE_FOR_ALL)
        return "number | Vector";
    return param->count > 1 ? "Vector" : "number";
}

static scene_phrase key_type(const brume_param *param) {
    scene_phrase type = {""};
    scene_append(&type, "%s", plain_type(param));
    for (const char *const *word = param->words; word && *word; word++)
        scene_append(&type, "%s'%s'", type.text[0] ? " | " : "", *word);
    return type;
}

static scene_phrase section_type(const scene_section *section) {
    scene_phrase type = {""};
    scene_key key;
    if (section->list_limit)
        scene_append(&type, "readonly %sKeys[]", class_name(section).text);
    else if (!section->is_value)
        scene_append(&type, "%sKeys | boolean", class_name(section).text);
    if (!section->list_limit && scene_key_named(section, section->main_key, &key))
        scene_append(&type, "%s%s", type.text[0] ? " | " : "", key_type(&key.param).text);
    return type;
}

/* A null section is the top of the scene. */
static void print_interface(const scene_section *section) {
    printf("\n/** %s. */\nexport interface %s%s {\n",
           section ? section->help : "The sections of a scene file that describe its air",
           section ? class_name(section).text : "Options", section ? "Keys" : "");
    scene_key key;
    for (size_t i = 0; section && scene_key_at(section, i, &key); i++) {
        if (!scene_key_is_live(&key.param))
            continue;
        if (scene_is_among(&section->automatic, key.param.name))
            key.param.words = NULL;
        fputs("  /** ", stdout);
        print_key_help(section, &key);
        printf(" */\n  %s?: %s | undefined;\n", key.param.name, key_type(&key.param).text);
    }
    const scene_section *inner;
    for (size_t i = 0; (inner = scene_inner_at(section, i)); i++)
        if (scene_section_is_live(inner))
            printf("  /** %s. */\n  %s?: %s | undefined;\n", inner->help, scene_inner_name(inner),
                   section_type(inner).text);
    puts("}");
}

void print_typescript(void) {
    fputs(introduction, stdout);
    const scene_section *section;
    for (size_t i = 0; (section = scene_section_at(i)); i++)
        if (!section->is_value && scene_section_is_live(section))
            print_interface(section);
    print_interface(NULL);
}
