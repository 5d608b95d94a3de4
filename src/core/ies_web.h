/* A photometric web: candela at the crossings of two lists of angles, as an IES file holds it. */
#ifndef BRUME_CORE_IES_WEB_H
#define BRUME_CORE_IES_WEB_H

#include "core/descriptor.h"

typedef struct brm_angles {
    uint32_t count;
    double *at; /* in rising order */
} brm_angles;

typedef struct brm_web {
    brume_ies_type type;
    brm_angles vertical, horizontal;
    double *values; /* over their peak; all the vertical angles of each horizontal one in turn */
    double peak_candela;
    void *block; /* holds the three arrays */
} brm_web;

/* A direction from the lamp, in the angles of the table of core/ies.h. */
typedef struct brm_aim {
    double polar, azimuth;
} brm_aim;

/* The caller releases web->block, if it is not null, even after a failure. */
brume_status brm_web_parse(const char *text, size_t size, const brume_config *config, brm_web *web,
                           brm_message *message);

/* An angle with its sine and cosine, which a row or a column of the table shares. */
typedef struct brm_turn {
    double degrees, sine, cosine;
} brm_turn;

brm_turn brm_turn_of(double degrees);

/* Bilinear in the file's own angles, after its symmetry; 0 where it measured nothing. */
double brm_web_toward(const brm_web *web, brm_turn polar, brm_turn azimuth);

/* Where a pair of the file's angles points. */
brm_aim brm_web_aim(const brm_web *web, double vertical, double horizontal);

#endif
