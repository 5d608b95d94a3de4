/* Each tier's stated error, against exact shadows and against the plain march that it replaces. */
#include "exam.h"
#include "scenes.h"

enum { SAMPLES = 2000 };

/* Below this, two errors are both too small to rank. */
static const double negligible = 0.001;

static void expect_tiers(stage *set, bool solid) {
    exam paper = exam_of(set, SAMPLES);
    stage_begin(set);
    print_message("%-10s %3ux%-3u %s", set->name, set->width, set->height,
                  set->view.orthographic ? "ortho" : "     ");
    double fast[TIERS], march[TIERS];
    for (int tier = 0; tier < TIERS; tier++) {
        use_march(set, 16 << tier);
        march[tier] = exam_take(set, &paper, BY_LAYERS);
        use_tier(set, tier);
        fast[tier] = exam_take(set, &paper, BY_LAYERS);
        print_message("  %s %.2f %% (march %.2f)", tier_names[tier], 100 * fast[tier],
                      100 * march[tier]);
    }
    print_message("\n");
    for (int tier = 0; tier < TIERS; tier++) {
        if (solid)
            expect_below(set, fast[tier], tier_bounds[tier], "%s", tier_names[tier]);
        expect_below(set, fast[tier], fmax(march[tier], negligible), "%s against %d steps",
                     tier_names[tier], 16 << tier);
    }
    exam_free(&paper);
}

static void expect_at_every_size(stage *set, scene *build) {
    const uint32_t sizes[][2] = {{640, 360}, {161, 91}, {33, 47}};
    build(set, 0, 2048);
    for (size_t i = 0; i < COUNT(sizes); i++) {
        stage_shoot(set, sizes[i][0], sizes[i][1]);
        expect_tiers(set, build != grove);
    }
    stage_flatten(set, 3);
    stage_shoot(set, 257, 129);
    expect_tiers(set, build != grove);
}

static void a_low_sun(void **state) { expect_at_every_size(*state, colonnade); }
static void a_high_sun(void **state) { expect_at_every_size(*state, skylight); }
static void spots_and_a_cookie(void **state) { expect_at_every_size(*state, theatre); }
static void a_point(void **state) { expect_at_every_size(*state, lantern); }
static void no_medium(void **state) { expect_at_every_size(*state, dark_stage); }
static void the_aerial_veil(void **state) { expect_at_every_size(*state, canyon); }
static void foliage(void **state) { expect_at_every_size(*state, grove); }

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_low_sun), STAGE_TEST(a_high_sun), STAGE_TEST(spots_and_a_cookie),
        STAGE_TEST(a_point),   STAGE_TEST(no_medium),  STAGE_TEST(the_aerial_veil),
        STAGE_TEST(foliage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
