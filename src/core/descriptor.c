#include "core/descriptor.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Far above any descriptor, so that an uninitialised size is caught before it is followed. */
enum { LARGEST_DESCRIPTOR = 4096 };

brume_status brm_fail(brm_message *message, brume_status status, const char *format, ...) {
    if (message) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message->text, sizeof message->text, format, arguments);
        va_end(arguments);
    }
    return status;
}

void brm_hand_out(void *theirs, size_t size, const void *ours, size_t our_size) {
    uint32_t stated = (uint32_t)size;
    if (!theirs || size < sizeof stated)
        return;
    memset(theirs, 0, size);
    memcpy(theirs, ours, size < our_size ? size : our_size);
    memcpy(theirs, &stated, sizeof stated);
}

brume_status brm_take_in(void *ours, size_t our_size, const void *theirs, const char *name,
                         brm_message *message) {
    uint32_t size;
    if (!theirs)
        return brm_refuse(message, "%s is null", name);
    memcpy(&size, theirs, sizeof size);
    if (size < sizeof size || size % sizeof size != 0 || size > LARGEST_DESCRIPTOR)
        return brm_refuse(message, "%s.struct_size is %u: start the descriptor from its helper",
                          name, (unsigned)size);
    for (size_t i = our_size; i < size; i++)
        if (((const unsigned char *)theirs)[i] != 0)
            return brm_refuse(message,
                              "%s.struct_size is %u: it sets a field that Brume %s does not have",
                              name, (unsigned)size, brume_version());
    memcpy(ours, theirs, size < our_size ? size : our_size);
    size = (uint32_t)our_size;
    memcpy(ours, &size, sizeof size);
    return BRUME_OK;
}

void brm_hand_out_section(const brume_section *section, void *theirs, size_t size, int32_t preset) {
    double ours[LARGEST_DESCRIPTOR / sizeof(double)];
    brume_section_init(section, ours, preset);
    brm_hand_out(theirs, size, ours, (size_t)section->descriptor_size);
}

static brume_status refuse_row(const brume_section *section, const brume_param *param,
                               const double *values, brm_message *message) {
    char range[128], given[96];
    int length = 0;
    for (uint32_t i = 0; i < param->count; i++)
        length += snprintf(given + length, sizeof given - (size_t)length, "%s%g", i ? ", " : "",
                           values[i]);
    brume_param_range_text(param, range, sizeof range);
    return brm_refuse(message, "%s.%s must be %s, but is %s", section->name, param->name, range,
                      given);
}

brume_status brm_take_in_section(const brume_section *section, void *ours, const void *theirs,
                                 brm_message *message) {
    brume_section_init(section, ours, 0);
    brume_status status =
        brm_take_in(ours, (size_t)section->descriptor_size, theirs, section->name, message);
    for (uint32_t i = 0; status == BRUME_OK && i < section->param_count; i++) {
        const brume_param *param = brume_section_param(section, i);
        double values[4];
        brume_param_load(param, ours, values);
        if (brume_param_is_active(param, ours) && !brume_param_accepts(param, values))
            status = refuse_row(section, param, values, message);
    }
    return status;
}

brume_status brm_check_choice(int value, int last, const char *name, const char *field,
                              brm_message *message) {
    if (value >= 0 && value <= last)
        return BRUME_OK;
    return brm_refuse(message, "%s.%s must be from 0 to %d, but is %d", name, field, last, value);
}
