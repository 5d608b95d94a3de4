/* Closed forms against the integrator, along free segments. */
#include "scenario.h"

enum { FRAMES = 60, RAYS = 21 };

typedef void air_maker(scenario *frame, truth_random *random);

/* Level where the axis makes that exact, grazing, steep or anywhere; short, long or endless. */
static truth_ray random_ray(const scenario *frame, truth_random *random) {
    const vec3 up = frame->air.up;
    truth_ray ray;
    ray.origin = vec3_along(frame->view.eye, truth_direction(random), 0.3 * frame->size);
    ray.direction = truth_direction(random);
    const vec3 level = vec3_unit(vec3_across(ray.direction, up));
    const double sign = truth_sign(random);
    const uint32_t slope = truth_below(random, 5);
    if (slope == 0 && vec3_dot(level, up) == 0)
        ray.direction = level;
    else if (slope == 1)
        ray.direction = vec3_along(level, up, sign * truth_log_uniform(random, 1e-9, 1e-2));
    else if (slope == 2 && !frame->air.ring) /* the zenith has no compass direction */
        ray.direction = vec3_scale(up, sign);
    ray.direction = vec3_unit(ray.direction);
    ray.ends_on_background = truth_chance(random, 0.25);
    ray.length =
        ray.ends_on_background ? INFINITY : truth_log_uniform(random, 1e-3, 100) * frame->size;
    return ray;
}

static brume_segment segment_of(truth_ray ray, double stretch) {
    brume_segment segment = {.length = ray.length};
    vec3_store(ray.origin, segment.origin);
    vec3_store(vec3_scale(ray.direction, stretch), segment.direction);
    return segment;
}

static void compare_batch(brume_context *air, const scenario *frame, const truth_ray rays[RAYS],
                          uint32_t parts) {
    brume_segment segments[RAYS];
    brume_sample samples[RAYS];
    for (int i = 0; i < RAYS; i++)
        segments[i] = segment_of(rays[i], pow(10, i % 7 - 3));
    brume_batch batch = brume_segment_batch(RAYS);
    batch.parts = parts;
    begin_scenario(air, frame);
    assert_ok(air, brume_prepare(air));
    assert_ok(air, brume_query_segments(air, &batch, segments, samples));

    truth_air asked = frame->air;
    if (!(parts & BRUME_PART_MEDIUM))
        asked.medium = TRUTH_VACUUM;
    if (!(parts & BRUME_PART_RAMP))
        asked.ramp.max_opacity = 0;
    truth_view endless = frame->view; /* the far plane does not cut a segment */
    endless.far_plane = INFINITY;
    for (int i = 0; i < RAYS; i++)
        if (!sample_matches(samples[i], truth_integrate(&asked, &endless, rays[i])))
            fail_msg("medium %d, density %g, falloff %g; height %g, slope %g, length %g",
                     asked.medium, asked.density[1], asked.height_falloff,
                     vec3_dot(rays[i].origin, asked.up) - asked.base_height,
                     vec3_dot(rays[i].direction, asked.up), rays[i].length);
}

static void compare_frames(brume_context *air, air_maker *make_air, uint32_t parts) {
    truth_random random = {parts};
    for (int n = 0; n < FRAMES; n++) {
        scenario frame;
        random_world(&frame, &random, (brume_camera_kind)(n % 3), 1);
        make_air(&frame, &random);
        truth_ray rays[RAYS];
        for (int i = 0; i < RAYS; i++)
            rays[i] = random_ray(&frame, &random);
        compare_batch(air, &frame, rays, parts);
    }
}

static void fog(void **state) { compare_frames(*state, random_fog, BRUME_PART_ALL); }
static void sunlit_aerial(void **state) { compare_frames(*state, random_aerial, BRUME_PART_ALL); }
static void ramps(void **state) { compare_frames(*state, random_ramp, BRUME_PART_ALL); }
static void ramps_over_media(void **state) { compare_frames(*state, random_air, BRUME_PART_ALL); }

static void aerial_under_a_sky(void **state) {
    compare_frames(*state, random_aerial_under_sky, BRUME_PART_ALL);
}

static void fog_and_plain_ramp(scenario *frame, truth_random *random) {
    random_fog(frame, random);
    random_ramp(frame, random);
    frame->air.ramp.tint = TRUTH_GIVEN;
}

static void a_mask_picks_the_parts(void **state) {
    const uint32_t masks[] = {BRUME_PART_MEDIUM, BRUME_PART_RAMP, BRUME_PART_BEAMS};
    for (size_t i = 0; i < COUNT(masks); i++)
        compare_frames(*state, fog_and_plain_ramp, masks[i]);
}

/* Up to 300 scale heights from the base, where exp() of the height alone overflows a float. */
static void far_above_and_deep_underground(void **state) {
    truth_random random = {5};
    for (int n = 0; n < FRAMES / 3; n++) {
        scenario frame;
        random_world(&frame, &random, BRUME_CAMERA_PERSPECTIVE, 1);
        random_fog(&frame, &random);
        frame.air.height_falloff = truth_sign(&random) / frame.size;
        truth_ray rays[RAYS];
        for (int i = 0; i < RAYS; i++) {
            const double height = truth_uniform(&random, -300, 300) * frame.size;
            const vec3 from = vec3_along(frame.view.eye, frame.air.up, height);
            const vec3 to = vec3_along(frame.view.eye, truth_direction(&random), 3 * frame.size);
            const vec3 path = vec3_along(to, from, -1);
            rays[i] = (truth_ray){i % 2 ? from : to, vec3_scale(vec3_unit(path), i % 2 ? 1 : -1),
                                  vec3_length(path), false};
        }
        compare_batch(*state, &frame, rays, BRUME_PART_ALL);
    }
}

static void two_points_give_the_segment_between_them(void **state) {
    truth_random random = {6};
    for (int n = 0; n < 4 * FRAMES; n++) {
        scenario frame;
        random_world(&frame, &random, BRUME_CAMERA_PERSPECTIVE, 1);
        random_air(&frame, &random);
        frame.camera.far_plane = frame.view.far_plane = INFINITY;
        const truth_ray ray = {frame.view.eye, truth_direction(&random), frame.size, false};
        begin_scenario(*state, &frame);
        assert_sample(
            air_between(*state, ray.origin, vec3_along(ray.origin, ray.direction, ray.length)),
            truth_integrate(&frame.air, &frame.view, ray));
    }
}

static void no_distance_is_no_air(void **state) {
    const double heights[] = {-1000, 0, 1000};
    begin_fog(*state, NULL, white_fog(1, 0.5));
    for (size_t i = 0; i < COUNT(heights); i++) {
        const vec3 point = {1, heights[i], 3};
        assert_grey(air_between(*state, point, point).transmittance, 1);
        assert_grey(air_along(*state, point, vec3_of(0, -1, 0), 0).inscatter, 0);
    }
}

/* 1 - exp(-tau) cancels in floats, which a bright colour would show. */
static void thin_air_keeps_its_digits(void **state) {
    for (int power = 1; power <= 9; power++) {
        const double tau = pow(10, -power);
        begin_fog(*state, NULL, white_fog(tau, 0));
        const brume_sample sample = air_along(*state, vec3_of(0, 0, 0), vec3_of(1, 0, 0), 1);
        assert_near_relative(sample.inscatter[0], -expm1(-tau), TOLERANCE);
    }
}

static void arrays_may_be_fields_of_larger_records(void **state) {
    struct {
        brume_segment segment;
        brume_sample sample;
        uint64_t own;
    } records[RAYS] = {0};
    for (int i = 0; i < RAYS; i++) {
        records[i].segment = (brume_segment){.direction = {1, 0, 0}, .length = i};
        records[i].own = 42;
    }
    brume_batch batch = brume_segment_batch(RAYS - 1);
    batch.input_stride = batch.output_stride = sizeof records[0];
    begin_fog(*state, NULL, white_fog(0.1, 0));
    assert_ok(*state, brume_prepare(*state));
    assert_ok(*state, brume_query_segments(*state, &batch, &records->segment, &records->sample));
    for (int i = 0; i < RAYS; i++) {
        assert_grey(records[i].sample.transmittance, i < RAYS - 1 ? exp(-0.1 * i) : 0);
        assert_int_equal(records[i].own, 42);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(fog),
        AIR_TEST(sunlit_aerial),
        AIR_TEST(aerial_under_a_sky),
        AIR_TEST(ramps),
        AIR_TEST(ramps_over_media),
        AIR_TEST(a_mask_picks_the_parts),
        AIR_TEST(far_above_and_deep_underground),
        AIR_TEST(two_points_give_the_segment_between_them),
        AIR_TEST(no_distance_is_no_air),
        AIR_TEST(thin_air_keeps_its_digits),
        AIR_TEST(arrays_may_be_fields_of_larger_records),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
