/* The keys that a host can give which draws the frame itself and reads no files, as on the web. */
#ifndef BRUME_CONFIG_LIVE_KEYS_H
#define BRUME_CONFIG_LIVE_KEYS_H

#include "config/schema.h"

static inline bool scene_section_is_live(const scene_section *section) {
    static const scene_rivals others = {
        {"objects", "environment", "overlay", "input", "model", "depth", "output"}};
    while (scene_section_outer(section))
        section = scene_section_outer(section);
    return !scene_is_among(&others, section->name);
}

static inline bool scene_key_is_live(const brume_param *param) {
    static const scene_rivals others = {{"fps", "per_vertex", "shadows", "pixel"}};
    return param->type != BRUME_PARAM_PATH && param->type != BRUME_PARAM_TEXT &&
           !scene_is_among(&others, param->name);
}

#endif
