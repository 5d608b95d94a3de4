/* The sections and keys of a scene: the core's rows of the parameter table, joined with this
 * layer's own. Files, flags, help and the reference page all read this and nothing else. */
#ifndef BRUME_SCENE_SCHEMA_H
#define BRUME_SCENE_SCHEMA_H

#include <brume/params.h>
#include <stdbool.h>

/* A flag of this layer's rows, beside those of brume_param_flag: it counts only when given. */
enum { SCENE_PARAM_NO_DEFAULT = 1 << 16 };

/* Keys that exclude one another, beyond those that share a mode field. Unused names are null. */
typedef struct scene_rivals {
    const char *names[6];
} scene_rivals;

typedef struct scene_section {
    const char *name;
    const char *help;
    const char *main_key;         /* what a bare value sets, or null */
    const char *required_key;     /* or null */
    const char *core;             /* the core's section whose rows it takes, or null */
    scene_rivals hidden;          /* those rows that it leaves out */
    const brume_section *own;     /* this layer's rows, or null */
    const char *second_core;      /* a core section that takes the place of `own`, or null */
    const scene_rivals *rivals;   /* null, or a list that ends in an empty entry */
    scene_rivals preset_replaces; /* the keys of a lower store that give way to a preset */
    const char *slot;             /* of the sections that name one slot, only one can be on */
    bool is_value;                /* always written as a bare value */
    bool is_file_only;            /* has no flags */
    /* Where the two descriptors lie: in a scene, or for a list in each of its items. */
    size_t core_at, own_at;
    /* A list has a limit above 0, and the scene holds its array and its length. */
    size_t list_limit, item_size, items_at, count_at;
} scene_section;

typedef enum scene_key_home { SCENE_KEY_PRESET, SCENE_KEY_CORE, SCENE_KEY_OWN } scene_key_home;

typedef struct scene_key {
    brume_param param;
    scene_key_home home; /* the descriptor that it is stored in */
} scene_key;

/* Null past the last, or for no such name. */
const scene_section *scene_section_at(size_t index);
const scene_section *scene_section_named(const char *name);

/* The rows of its second descriptor, or null. */
const brume_section *scene_own_rows(const scene_section *section);

/* False past the last, or for no such name. */
bool scene_key_at(const scene_section *section, size_t index, scene_key *key);
bool scene_key_named(const scene_section *section, const char *name, scene_key *key);

/* Whether two different keys of a section say the same thing in two ways. */
bool scene_keys_exclude(const scene_section *section, const scene_key *a, const scene_key *b);

/* Whether a preset in a higher store replaces this key. */
bool scene_preset_replaces(const scene_section *section, const scene_key *key);

/* Whether two different sections share a slot, as fog and aerial do. */
bool scene_sections_exclude(const scene_section *a, const scene_section *b);

#endif
