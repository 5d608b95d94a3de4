/* The parameter table: the name, type, range, default, unit and help of each descriptor's fields.
 * Brume takes its defaults and its validation from it. A host can build an inspector or a file
 * format on it, and add sections of its own. */
#ifndef BRUME_PARAMS_H
#define BRUME_PARAMS_H

#include <brume/brume.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum brume_param_type {
    BRUME_PARAM_NUMBER = 0,    /* `count` doubles */
    BRUME_PARAM_DIRECTION = 1, /* three doubles, not all zero */
    BRUME_PARAM_COLOR = 2,     /* three doubles of linear light */
    BRUME_PARAM_CHANNELS = 3,  /* three doubles, of which one may be written for all */
    BRUME_PARAM_INTEGER = 4,   /* `count` int32_t */
    BRUME_PARAM_FLAG = 5,      /* an int32_t, 0 or 1 */
    BRUME_PARAM_CHOICE = 6,    /* an int32_t that indexes `words` */
    BRUME_PARAM_TEXT = 7,      /* a const char *, null by default */
    BRUME_PARAM_PATH = 8       /* the same, naming a file */
} brume_param_type;

typedef enum brume_param_flag {
    BRUME_PARAM_ABOVE_MIN = 1, /* min itself is out of range */
    BRUME_PARAM_BELOW_MAX = 2,
    BRUME_PARAM_NO_KEY = 4 /* for C callers alone: scene files set it through other keys */
} brume_param_flag;

typedef struct brume_param {
    const char *name;
    brume_param_type type;
    uint32_t count;  /* how many numbers, 1 to 4 */
    uint32_t offset; /* of the field in its descriptor */
    uint32_t flags;  /* a mask of brume_param_flag */
    double min, max; /* infinity is a valid value only where a bound is infinite */
    double initial[4];
    /* Some fields count only while a mode field holds a certain value, as visibility does while
     * thickness is BRUME_THICKNESS_VISIBILITY. To give such a key is to select that mode, so keys
     * that share a mode field exclude one another. mode_offset is 0 for all other fields. */
    uint32_t mode_offset;
    int32_t mode;
    /* Null, or a list that ends in null. For a choice, its names. Otherwise words that may stand in
     * place of a value: the i-th selects the mode `mode + 1 + i`. */
    const char *const *words;
    const char *unit; /* "" if none */
    const char *help;
} brume_param;

typedef struct brume_section {
    const char *name;
    const char *help;
    const char *main_key; /* what a bare value sets, or null */
    /* Null, or a list that ends in null, of what the key "preset" takes. The i-th is the preset
     * numbered i + 1; 0 is the defaults. */
    const char *const *presets;
    /* Lays a preset over a descriptor that holds the defaults. Null if there are no presets. */
    void (*apply_preset)(void *descriptor, int32_t preset);
    const void *params; /* read through brume_section_param */
    uint32_t param_count;
    uint32_t param_stride;
    uint64_t descriptor_size;
} brume_section;

/* The core's sections: camera, fog, aerial, ramp, light and so on. Null past the last. */
BRUME_API const brume_section *brume_section_at(uint32_t index);
BRUME_API const brume_section *brume_section_named(const char *name);

/* Null past the last, or for no such name. */
BRUME_API const brume_param *brume_section_param(const brume_section *section, uint32_t index);
BRUME_API const brume_param *brume_param_named(const brume_section *section, const char *name);

/* Zeroes descriptor_size bytes, then writes that size, each row's default and the preset. */
BRUME_API void brume_section_init(const brume_section *section, void *descriptor, int32_t preset);

/* Moves a row's `count` numbers to or from a descriptor. Storing also selects the row's mode. */
BRUME_API void brume_param_store(const brume_param *param, void *descriptor, const double *values);
BRUME_API void brume_param_load(const brume_param *param, const void *descriptor, double *values);

/* Whether the descriptor's mode makes this row count. */
BRUME_API int brume_param_is_active(const brume_param *param, const void *descriptor);

/* Whether `count` numbers are in the row's range. */
BRUME_API int brume_param_accepts(const brume_param *param, const double *values);

/* Puts the range into words that can follow "must be", such as "from 0 to 0.99". */
BRUME_API void brume_param_range_text(const brume_param *param, char *text, size_t size);

#ifdef __cplusplus
}
#endif

#endif
