/* The scenes in which beams are raced, with their shadow maps. */
#ifndef BRUME_BENCH_SETS_H
#define BRUME_BENCH_SETS_H

#include "truth/maps.h"

#include <brume/brume.h>

/* Its fog is black, so that all the in-scatter is beams and nothing dilutes their error. */
typedef struct film_set {
    truth_view view;
    truth_air air;
    truth_beams beams;
    truth_shape *shapes;
    truth_light lights[BRUME_MAX_LIGHTS];
    truth_map maps[BRUME_MAX_LIGHTS]; /* of the lights that cast shadows */
    uint8_t *cookie;                  /* linear RGBA, of the size of a spot's map */
    float *cookie_rgb;                /* the same, for the exact integral */
} film_set;

/* A low sun behind a colonnade, in height fog. */
film_set *sun_set(void);

/* The same sun and fog behind trees of 30,000 leaves. */
film_set *foliage_set(void);

/* Four wide shadowed spots over a stage, the first with a cookie. No lamp is in view. */
film_set *spots_set(void);

/* The same stage, with a sun through its slats as well. */
film_set *sunlit_spots_set(void);

/* A square under 256 spots and points of limited range. Every sixteenth is a shadowed spot, and
 * the first few, however many, are spread all over it. */
film_set *crowded_set(void);

void free_set(film_set *set);

#endif
