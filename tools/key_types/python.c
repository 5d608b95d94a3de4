/* The scene's keys as Python's typed dictionaries. */
#include "key_types.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char introduction[] =
    "\"\"\"The scene's keys, as typed dictionaries: try `help(brume.keys.Fog)`.\"\"\"\n\n"
    "# Generated from the parameter table: build the target `reference` to rewrite it.\n"
    "# flake8: noqa: E501\n"
    "from __future__ import annotations\n\n"
    "from collections.abc import Sequence\n"
    "from typing import Literal, TypedDict\n\n"
    "from ._types import Color, Number, Path, Vector\n";

static const char *plain_type(const brume_param *param) {
    static const char *const others[BRUME_PARAM_PATH + 1] = {[BRUME_PARAM_COLOR] = "Color",
                                                             [BRUME_PARAM_FLAG] = "bool",
                                                             [BRUME_PARAM_CHOICE] = "",
                                                             [BRUME_PARAM_TEXT] = "str",
                                                             [BRUME_PARAM_PATH] = "Path"};
    if (others[param->type])
        return others[param->type];
    if (param->type == BRUME_PARAM_CHANNELS || param->flags & SCENE_PARAM_ONE_FOR_ALL)
        return "Number | Vector";
    return param->count > 1 ? "Vector" : "Number";
}

static scene_phrase key_type(const brume_param *param) {
    scene_phrase type = {""};
    scene_append(&type, "%s", plain_type(param));
    if (!param->words)
        return type;
    scene_append(&type, "%sLiteral[", type.text[0] ? " | " : "");
    for (const char *const *word = param->words; *word; word++) {
        const bool is_switch = strcmp(*word, "true") == 0 || strcmp(*word, "false") == 0;
        scene_append(&type, is_switch ? "%c%s%s" : "\"%c%s\"%s",
                     is_switch ? toupper(**word) : **word, *word + 1, word[1] ? ", " : "]");
    }
    return type;
}

static scene_phrase section_type(const scene_section *section) {
    scene_phrase type = {""};
    scene_key key;
    if (section->list_limit)
        scene_append(&type, "Sequence[%s]", class_name(section).text);
    else if (!section->is_value)
        scene_append(&type, "%s | bool", class_name(section).text);
    if (!section->list_limit && section->main_key &&
        scene_key_named(section, section->main_key, &key))
        scene_append(&type, "%s%s", type.text[0] ? " | " : "", key_type(&key.param).text);
    return type;
}

static void print_help(const scene_section *section, const scene_key *key) {
    printf("    %s: ", key->param.name);
    print_key_help(section, key);
    putchar('\n');
}

/* At the top, `depth` is left out: that word names the array. */
static bool is_keyword(const scene_section *outer, const scene_section *inner) {
    return outer || strcmp(inner->name, "depth") != 0;
}

/* A null section is the top of the scene. */
static void print_class(const scene_section *section) {
    const scene_section *inner;
    scene_key key;
    printf("\n\nclass %s(TypedDict, total=False):\n    \"\"\"%s.\n\n",
           section ? class_name(section).text : "Sections",
           section ? section->help : "The sections of a scene, as keywords");
    for (size_t i = 0; section && scene_key_at(section, i, &key); i++)
        print_help(section, &key);
    for (size_t i = 0; (inner = scene_inner_at(section, i)); i++)
        if (is_keyword(section, inner))
            printf("    %s: %s.\n", scene_inner_name(inner), inner->help);
    puts("    \"\"\"\n");
    for (size_t i = 0; section && scene_key_at(section, i, &key); i++)
        printf("    %s: %s\n", key.param.name, key_type(&key.param).text);
    for (size_t i = 0; (inner = scene_inner_at(section, i)); i++)
        if (is_keyword(section, inner))
            printf("    %s: %s\n", scene_inner_name(inner), section_type(inner).text);
}

void print_python(void) {
    fputs(introduction, stdout);
    const scene_section *section;
    for (size_t i = 0; (section = scene_section_at(i)); i++)
        if (!section->is_value)
            print_class(section);
    print_class(NULL);
}
