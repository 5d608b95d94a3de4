/* Reading and checking descriptors through the rows of the parameter table. */
#include <brume/params.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool is_text(const brume_param *param) {
    return param->type == BRUME_PARAM_TEXT || param->type == BRUME_PARAM_PATH;
}

static bool is_whole(const brume_param *param) {
    return param->type == BRUME_PARAM_INTEGER || param->type == BRUME_PARAM_FLAG ||
           param->type == BRUME_PARAM_CHOICE;
}

static uint32_t word_count(const char *const *words) {
    uint32_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

const brume_param *brume_section_param(const brume_section *section, uint32_t index) {
    if (!section || index >= section->param_count)
        return NULL;
    return (const void *)((const char *)section->params + (size_t)index * section->param_stride);
}

const brume_param *brume_param_named(const brume_section *section, const char *name) {
    for (uint32_t i = 0; section && name && i < section->param_count; i++)
        if (strcmp(brume_section_param(section, i)->name, name) == 0)
            return brume_section_param(section, i);
    return NULL;
}

static void write_field(const brume_param *param, void *descriptor, const double *values) {
    char *field = (char *)descriptor + param->offset;
    for (uint32_t i = 0; !is_text(param) && i < param->count; i++) {
        if (is_whole(param)) {
            int32_t whole = (int32_t)fmax(INT32_MIN, fmin(values[i], INT32_MAX));
            memcpy(field + i * sizeof whole, &whole, sizeof whole);
        } else {
            memcpy(field + i * sizeof *values, &values[i], sizeof *values);
        }
    }
}

void brume_section_init(const brume_section *section, void *descriptor, int32_t preset) {
    uint32_t size = (uint32_t)section->descriptor_size;
    memset(descriptor, 0, size);
    memcpy(descriptor, &size, sizeof size);
    for (uint32_t i = 0; i < section->param_count; i++) {
        const brume_param *param = brume_section_param(section, i);
        write_field(param, descriptor, param->initial);
    }
    if (preset > 0 && (uint32_t)preset <= word_count(section->presets))
        section->apply_preset(descriptor, preset);
}

void brume_param_store(const brume_param *param, void *descriptor, const double *values) {
    write_field(param, descriptor, values);
    if (param->mode_offset)
        memcpy((char *)descriptor + param->mode_offset, &param->mode, sizeof param->mode);
}

void brume_param_load(const brume_param *param, const void *descriptor, double *values) {
    const char *field = (const char *)descriptor + param->offset;
    for (uint32_t i = 0; !is_text(param) && i < param->count; i++) {
        if (is_whole(param)) {
            int32_t whole;
            memcpy(&whole, field + i * sizeof whole, sizeof whole);
            values[i] = whole;
        } else {
            memcpy(&values[i], field + i * sizeof *values, sizeof *values);
        }
    }
}

int brume_param_is_active(const brume_param *param, const void *descriptor) {
    int32_t mode = param->mode;
    if (param->mode_offset)
        memcpy(&mode, (const char *)descriptor + param->mode_offset, sizeof mode);
    return mode == param->mode;
}

static bool accepts_one(const brume_param *param, double value) {
    if (is_whole(param) && value != floor(value))
        return false;
    if (param->type == BRUME_PARAM_FLAG)
        return value == 0 || value == 1;
    if (param->type == BRUME_PARAM_CHOICE)
        return value >= 0 && value < word_count(param->words);
    if (param->type == BRUME_PARAM_DIRECTION)
        return isfinite(value);
    return (param->flags & BRUME_PARAM_ABOVE_MIN ? value > param->min : value >= param->min) &&
           (param->flags & BRUME_PARAM_BELOW_MAX ? value < param->max : value <= param->max);
}

int brume_param_accepts(const brume_param *param, const double *values) {
    if (is_text(param))
        return 1;
    for (uint32_t i = 0; i < param->count; i++)
        if (!accepts_one(param, values[i]))
            return 0;
    return param->type != BRUME_PARAM_DIRECTION || values[0] != 0 || values[1] != 0 ||
           values[2] != 0;
}

static void list_words(const char *const *words, char *text, size_t size) {
    uint32_t count = word_count(words);
    size_t length = 0;
    for (uint32_t i = 0; i < count && length < size; i++) {
        const char *joint = i + 1 == count ? " or " : ", ";
        length += (size_t)snprintf(text + length, size - length, "%s%s", i ? joint : "", words[i]);
    }
}

static void state_bounds(const brume_param *param, char *text, size_t size) {
    bool above = param->flags & BRUME_PARAM_ABOVE_MIN, below = param->flags & BRUME_PARAM_BELOW_MAX;
    const char *kind = is_whole(param) && param->count == 1 ? "a whole number " : "";
    if (isinf(param->max) && !below)
        snprintf(text, size, "%s%s %g, or inf", kind, above ? "above" : "at least", param->min);
    else if (above || below)
        snprintf(text, size, "%s%s %g and %s %g", kind, above ? "above" : "at least", param->min,
                 below ? "below" : "at most", param->max);
    else
        snprintf(text, size, "%sfrom %.10g to %.10g", kind, param->min, param->max);
}

void brume_param_range_text(const brume_param *param, char *text, size_t size) {
    if (size > 0)
        text[0] = '\0';
    switch (param->type) {
    case BRUME_PARAM_TEXT:
        snprintf(text, size, "a text");
        break;
    case BRUME_PARAM_PATH:
        snprintf(text, size, "a file name");
        break;
    case BRUME_PARAM_FLAG:
        snprintf(text, size, "true or false");
        break;
    case BRUME_PARAM_DIRECTION:
        snprintf(text, size, "three finite numbers, not all 0");
        break;
    case BRUME_PARAM_CHOICE:
        list_words(param->words, text, size);
        break;
    default:
        state_bounds(param, text, size);
    }
}
