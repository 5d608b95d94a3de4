/* Measures a stage's in-scatter against the integrator's, at a seeded sample of its pixels. */
#ifndef BRUME_TESTS_EXAM_H
#define BRUME_TESTS_EXAM_H

#include "stage.h"

typedef enum way { BY_LAYERS, BY_APPLY, BY_PIXELS, BY_SEGMENTS, WAYS } way;
extern const char *const way_names[WAYS], *const tier_names[TIERS];
extern const double tier_bounds[TIERS];

typedef struct exam {
    uint32_t count;
    uint32_t *pixels;
    double *want; /* RGB */
    double *got;  /* by the latest exam_take */
} exam;

/* One pixel from each of `count` equal runs, or every pixel of a picture that has no more. */
exam exam_of(const stage *set, uint32_t count);
void exam_free(exam *paper);

/* Asks the frame as it stands. Returns rms(got - want) / rms(want), which is 0 if both are. */
double exam_take(const stage *set, exam *paper, way how);

/* The greatest error in any one pixel, as a share of that pixel's light plus `floor`. */
double exam_worst(const exam *paper, double floor);
double rms(const double *values, size_t count);

/* Begins the stage's frame, and expects a picture and queries within every tier's bound. */
void expect_true_beams(stage *set, uint32_t count, const char *variant, double value);

/* The frame as it stands, applied to a flat grey. The caller frees the RGB. */
float *stage_picture(const stage *set, float grey);

/* Compares the frame as it stands with such a picture of black: as exam_take, and bit by bit. */
double difference_from(const stage *set, const float *picture);
bool draws_the_same(const stage *set, const float *picture);

#endif
