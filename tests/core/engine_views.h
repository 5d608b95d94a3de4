/* Pictures as engines frame them, on any back end. Each is a STAGE_TEST. */
#ifndef BRUME_TESTS_ENGINE_VIEWS_H
#define BRUME_TESTS_ENGINE_VIEWS_H

#include "stage.h"

/* Applies the air in place, or fails the test. It starts as the CPU's. */
extern void (*apply_in_place)(brume_context *air, const brume_image *color,
                              const brume_depth *depth);

void a_viewport_is_a_picture_of_its_own(void **state);
void lit_smoke_keeps_to_its_viewport(void **state);
void jittered_and_off_axis_views_see_the_same_air(void **state);
void an_oblique_near_plane_is_read(void **state);
void a_lower_resolution_keeps_silhouettes(void **state);
void a_lower_resolution_leaves_no_specks(void **state);

#endif
