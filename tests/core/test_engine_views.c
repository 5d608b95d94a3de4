/* Split screens, jitter, stereo, oblique near planes and lower resolutions, on the CPU. */
#include "engine_views.h"
#include "exam.h"
#include "scenes.h"

#include <stdlib.h>

static void the_widest_picture_can_be_reduced(void **state) {
    stage *set = *state;
    set_even_glow(set, "strip");
    stage_light(set, truth_sun(vec3_of(0, -1, 0), 1));
    stage_shoot_wall(set, BRUME_MAX_IMAGE_SIDE, 1, 10);
    stage_flatten(set, 0.001);
    stage_begin(set);
    float *want = stage_picture(set, 0);
    brume_quality quality = brume_quality_of(BRUME_TIER_DEFAULT);
    quality.resolution = 0.999999;
    assert_ok(set->context, brume_set_quality(set->context, &quality));
    assert_near(difference_from(set, want), 0, 0.001);
    free(want);
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(a_viewport_is_a_picture_of_its_own),
                                       STAGE_TEST(lit_smoke_keeps_to_its_viewport),
                                       STAGE_TEST(jittered_and_off_axis_views_see_the_same_air),
                                       STAGE_TEST(an_oblique_near_plane_is_read),
                                       STAGE_TEST(a_lower_resolution_keeps_silhouettes),
                                       STAGE_TEST(a_lower_resolution_leaves_no_specks),
                                       STAGE_TEST(the_widest_picture_can_be_reduced)};
    return run_on_every_isa(tests, COUNT(tests));
}
