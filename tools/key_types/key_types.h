/* What the printers of each language share. */
#ifndef BRUME_TOOLS_KEY_TYPES_H
#define BRUME_TOOLS_KEY_TYPES_H

#include "config/value.h"

/* "fog.noise" is FogNoise. */
scene_phrase class_name(const scene_section *section);

/* Its meaning, range, unit and default, as sentences. */
void print_key_help(const scene_section *section, const scene_key *key);

void print_python(void);
void print_typescript(void);

#endif
