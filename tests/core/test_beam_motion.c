/* Beams do not crawl: as things move, the error changes no more than a 64-step march's does. */
#include "exam.h"
#include "scenes.h"

#include <stdlib.h>

enum { FRAMES = 4, SAMPLES = 1500, VALUES = 3 * SAMPLES, MARCH = 0 };

/* In units a frame: about a third of a pixel. */
static const double pace = 0.012;

/* Row MARCH is the march's, and the others are those of the tiers above the lowest. */
typedef struct history {
    double error[TIERS][VALUES];
    double change[TIERS];
} history;

static void watch_frame(stage *set, history *past, int frame) {
    stage_shoot(set, 320, 180);
    exam paper = exam_of(set, SAMPLES);
    const double light = rms(paper.want, VALUES);
    stage_begin(set);
    for (int row = 0; row < TIERS; row++) {
        if (row == MARCH)
            use_march(set, 64);
        else
            use_tier(set, row);
        exam_take(set, &paper, BY_APPLY);
        for (int i = 0; i < VALUES; i++) {
            const double error = (paper.got[i] - paper.want[i]) / light;
            if (frame > 0)
                past->change[row] += pow(error - past->error[row][i], 2) / VALUES / (FRAMES - 1);
            past->error[row][i] = error;
        }
    }
    exam_free(&paper);
}

static void expect_no_crawl(stage *set, bool light_moves) {
    scene *const scenes[] = {colonnade, skylight, theatre, lantern};
    for (size_t i = 0; i < COUNT(scenes); i++) {
        history *past = truth_allocate(1, sizeof *past);
        for (int frame = 0; frame < FRAMES; frame++) {
            if (light_moves || frame == 0)
                scenes[i](set, frame * pace, 1024);
            else
                set->view.eye = vec3_along(set->view.eye, vec3_of(0.8, 0.3, -0.5), pace);
            watch_frame(set, past, frame);
        }
        for (int tier = BRUME_TIER_DEFAULT; tier < TIERS; tier++)
            expect_below(set, sqrt(past->change[tier]), sqrt(past->change[MARCH]),
                         "%s, change of error a frame", tier_names[tier]);
        free(past);
    }
}

static void a_slowly_moving_camera(void **state) { expect_no_crawl(*state, false); }
static void a_slowly_moving_light(void **state) { expect_no_crawl(*state, true); }

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(a_slowly_moving_camera),
                                       STAGE_TEST(a_slowly_moving_light)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
