/* What the core's tests share: a context on each instruction set, and short ways to ask it. */
#ifndef BRUME_TESTS_RIG_H
#define BRUME_TESTS_RIG_H

#include "support/check.h"
#include "truth/air.h"
#include "truth/random.h"

#include <brume/brume.h>

#include <string.h>

/* The promise for closed forms. */
#define TOLERANCE 1e-4

/* A test whose *state is a fresh context. */
#define AIR_TEST(test) cmocka_unit_test_setup_teardown(test, open_air, close_air)
int open_air(void **state);
int close_air(void **state);

/* Runs the tests once on each instruction set that this machine has. Returns an exit status. */
int run_on_every_isa(const struct CMUnitTest *tests, size_t count);

/* Null where this machine lacks the instruction set. */
brume_context *air_on(brume_isa isa);

/* The default configuration, on the instruction set being tested. */
brume_config config_under_test(void);

#define assert_ok(air, call) check_ok(air, call, __FILE__, __LINE__)
void check_ok(const brume_context *air, brume_status status, const char *file, int line);

/* T is within the tolerance. So is L, which counts as a share of itself where it is above 1. */
bool samples_agree(brume_sample got, truth_sample want, double tolerance);
truth_sample widened(brume_sample sample);
truth_sample white_sample(double survives);
#define sample_matches(got, want) samples_agree(got, want, TOLERANCE)
#define assert_sample(got, want) assert_true(sample_matches(got, want))
/* The promise between instruction sets, and for a world that has moved. */
#define assert_nearly_same(a, b) assert_true(samples_agree(a, widened(b), 1e-5))
#define assert_white_fog(got, survives) assert_sample(got, white_sample(survives))
#define assert_vacuum(got) assert_true(samples_agree(got, white_sample(1), 0))
#define assert_same_bits(a, b) assert_memory_equal(&(a), &(b), sizeof(a))

#define assert_grey(rgb, want) assert_rgb(rgb, ((const double[3]){want, want, want}))
#define assert_rgb(rgb, want) check_rgb(rgb, want, #rgb, __FILE__, __LINE__)
void check_rgb(const float got[3], const double want[3], const char *what, const char *file,
               int line);

brume_camera camera_looking(vec3 position, vec3 target);
brume_fog white_fog(double density, double height_falloff);

/* Starts a frame that holds this fog. A null camera is the default one. */
void begin_fog(brume_context *air, const brume_camera *camera, brume_fog fog);

void add_sun(brume_context *air, vec3 toward, double brightness);

/* The linear light in one channel of 0xRRGGBB. */
double srgb_channel(uint32_t color, int channel);

/* These prepare the frame, then ask it. */
brume_sample air_along(brume_context *air, vec3 origin, vec3 direction, double length);
brume_sample air_between(brume_context *air, vec3 from, vec3 to);

/* T and L of each pixel, by way of the two layer images. */
void air_of_pixels(brume_context *air, const brume_depth *depth, brume_sample *samples);

/* The same on any back end. `make` fills the two images, or fails the test. */
typedef void layer_maker(brume_context *air, const brume_depth *depth,
                         const brume_image *transmittance, const brume_image *inscatter);
void samples_of_layers(layer_maker *make, brume_context *air, const brume_depth *depth,
                       brume_sample *samples);

/* As air_of_pixels, for a picture of one pixel, which lies on the camera's axis. */
brume_sample air_on_axis(brume_context *air, float depth, brume_depth_kind kind);

void fill_floats(float *values, size_t count, float value);
void fill_randomly(float *values, size_t count, truth_random *random, double low, double high);

#endif
