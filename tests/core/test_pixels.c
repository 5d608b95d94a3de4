/* The caller's images: every format, layout, encoding, stride, row order and alpha. */
#include "canvas.h"
#include "scenario.h"

enum { WIDEST = 70, HEIGHT = 2, MOST = WIDEST * HEIGHT, STYLES = COLOR_FORMATS * LAYOUTS };

/* A frame, its depth, and the integrator's answer for each pixel. */
typedef struct sitting {
    scenario frame;
    uint32_t width;
    float values[MOST];
    brume_depth depth;
    truth_sample want[MOST];
} sitting;

/* Stored blending is stated for air whose colours are given. */
static void encode_colours(truth_air *air) {
    for (int c = 0; c < 3; c++) {
        air->color[c] = truth_srgb_encode(air->color[c]);
        air->ramp.color[c] = truth_srgb_encode(air->ramp.color[c] * air->ramp.intensity);
    }
    air->ramp.intensity = 1;
}

static void begin_sitting(brume_context *air, sitting *sit, truth_random *random, bool stored) {
    sit->width = 1 + truth_below(random, WIDEST);
    do
        random_frame(&sit->frame, random, (double)sit->width / HEIGHT);
    while (stored && sit->frame.air.medium == TRUTH_AERIAL);
    if (stored)
        sit->frame.air.ramp.tint = TRUTH_GIVEN;
    begin_scenario(air, &sit->frame);
    if (stored)
        encode_colours(&sit->frame.air);
    random_depths(&sit->frame, random, sit->values, MOST);
    sit->depth = brume_depth_of(sit->values, sit->width, HEIGHT, BRUME_FLOAT32);
    for (uint32_t y = 0, i = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < sit->width; x++, i++) {
            const truth_ray ray = truth_view_ray(&sit->frame.view, (x + 0.5) / sit->width,
                                                 (y + 0.5) / HEIGHT, sit->values[i]);
            sit->want[i] = truth_integrate(&sit->frame.air, &sit->frame.view, ray);
        }
}

static double encoded(const canvas *picture, double light) {
    return picture->image.encoding == BRUME_SRGB ? truth_srgb_encode(light) : light;
}

/* The promise for closed forms, widened by what the format rounds away. */
static void expect_light(const canvas *picture, uint32_t pixel, uint32_t channel, double light) {
    const brume_image *image = &picture->image;
    const double margin = TOLERANCE * fmax(1, light);
    double low = encoded(picture, light - margin), high = encoded(picture, light + margin);
    if (image->format == BRUME_UNORM8) {
        low = fmin(1, low) - 1.0 / 255;
        high += 1.0 / 255;
    } else if (image->format == BRUME_FLOAT16) {
        low -= fabs(low) * 0x1p-11;
        high += high * 0x1p-11;
    }
    const double got = canvas_get(picture, pixel, channel);
    if (!(low <= got && got <= high))
        fail_msg("format %d, layout %d, encoding %d, width %u: channel %u of pixel %u is %.7g, "
                 "not %.7g",
                 image->format, image->layout, image->encoding, image->width, channel, pixel, got,
                 encoded(picture, light));
}

static void expect_blend(const sitting *sit, const canvas *before, const canvas *after) {
    const double alpha_step[] = {0, 0x1p-12, 0.501 / 255};
    for (uint32_t i = 0; i < sit->width * HEIGHT; i++) {
        const double alpha = canvas_get(before, i, 3);
        const double cover = before->image.alpha == BRUME_ALPHA_PREMULTIPLIED ? alpha : 1;
        for (uint32_t c = 0; c < 3; c++) {
            double surface = canvas_get(before, i, c);
            if (before->image.encoding == BRUME_SRGB)
                surface = truth_srgb_decode(surface);
            expect_light(after, i, c,
                         surface * sit->want[i].transmittance[c] +
                             cover * sit->want[i].inscatter[c]);
        }
        if (after->channels == 4)
            assert_near(canvas_get(after, i, 3), alpha,
                        after->image.format == before->image.format
                            ? 0
                            : 1e-7 + alpha_step[after->image.format]);
    }
}

static canvas_style numbered_style(truth_random *random, uint32_t number) {
    return random_style(random, number % COLOR_FORMATS, number / COLOR_FORMATS % LAYOUTS);
}

static void every_image_is_blended_in_place(void **state) {
    truth_random random = {1};
    for (uint32_t n = 0; n < 6 * STYLES; n++) {
        canvas_style style = numbered_style(&random, n);
        style.encoding = (brume_encoding)(n / STYLES % 3);
        sitting sit;
        begin_sitting(*state, &sit, &random, style.encoding == BRUME_STORED);
        canvas before = canvas_make(sit.width, HEIGHT, style, &(truth_random){n});
        canvas after = canvas_make(sit.width, HEIGHT, style, &(truth_random){n});
        before.image.alpha = after.image.alpha = (brume_alpha)(n / STYLES % 2);
        assert_ok(*state, brume_apply(*state, &after.image, &sit.depth));
        expect_blend(&sit, &before, &after);
        canvas_free(&before);
        canvas_free(&after);
    }
}

static void any_image_is_blended_into_any_other(void **state) {
    truth_random random = {2};
    for (uint32_t from = 0; from < STYLES; from++) {
        const bool stored = from % 4 == 3;
        sitting sit;
        begin_sitting(*state, &sit, &random, stored);
        for (uint32_t to = 0; to < STYLES; to++) {
            canvas_style styles[] = {numbered_style(&random, from), numbered_style(&random, to)};
            if (stored)
                styles[0].encoding = styles[1].encoding = BRUME_STORED;
            canvas source = canvas_make(sit.width, HEIGHT, styles[0], &random);
            canvas result = canvas_make(sit.width, HEIGHT, styles[1], &random);
            source.image.alpha = (brume_alpha)truth_below(&random, 2);
            assert_ok(*state, brume_apply_to(*state, &source.image, &sit.depth, &result.image));
            expect_blend(&sit, &source, &result);
            canvas_free(&source);
            canvas_free(&result);
        }
    }
}

static void layers_come_in_any_format_together_or_alone(void **state) {
    truth_random random = {3};
    for (uint32_t n = 0; n < 2 * STYLES; n++) {
        sitting sit;
        begin_sitting(*state, &sit, &random, false);
        canvas t = canvas_make(sit.width, HEIGHT, numbered_style(&random, n), &random);
        canvas l = canvas_make(sit.width, HEIGHT, numbered_style(&random, 7 * n), &random);
        assert_ok(*state, brume_layers(*state, &sit.depth, &t.image, n % 2 ? &l.image : NULL));
        if (n % 2 == 0)
            assert_ok(*state, brume_layers(*state, &sit.depth, NULL, &l.image));
        for (uint32_t i = 0; i < sit.width * HEIGHT; i++) {
            for (uint32_t c = 0; c < 3; c++) {
                expect_light(&t, i, c, sit.want[i].transmittance[c]);
                expect_light(&l, i, c, sit.want[i].inscatter[c]);
            }
            assert_true(canvas_get(&t, i, 3) == 1 && canvas_get(&l, i, 3) == 1);
        }
        canvas_free(&t);
        canvas_free(&l);
    }
}

/* Every tile of a large picture must know its place. */
static void large_pictures_agree_with_pixel_queries(void **state) {
    enum { PIXELS = 2311 * 13 };
    static float values[PIXELS];
    static brume_pixel pixels[PIXELS];
    static brume_sample drawn[PIXELS], asked[PIXELS];
    truth_random random = {4};
    for (int n = 0; n < 4; n++) {
        const uint32_t width = n % 2 ? 2311 : 13, height = PIXELS / width;
        scenario frame;
        random_frame(&frame, &random, (double)width / height);
        random_aerial(&frame, &random);
        random_depths(&frame, &random, values, PIXELS);
        for (uint32_t y = 0, i = 0; y < height; y++)
            for (uint32_t x = 0; x < width; x++, i++)
                pixels[i] = (brume_pixel){(float)x + 0.5F, (float)y + 0.5F, values[i]};
        const brume_depth depth = brume_depth_of(values, width, height, BRUME_FLOAT32);
        const brume_batch batch = brume_pixel_batch(PIXELS, width, height);
        begin_scenario(*state, &frame);
        air_of_pixels(*state, &depth, drawn);
        assert_ok(*state, brume_query_pixels(*state, &batch, pixels, asked));
        for (int i = 0; i < PIXELS; i++)
            assert_sample(drawn[i], widened(asked[i]));
    }
}

static void the_helper_describes_packed_pixels(void **state) {
    (void)state;
    uint8_t bytes[5 * 3 * 4 * 2];
    const brume_image packed = brume_image_of(bytes, 5, 3, BRUME_UNORM8, BRUME_RGB);
    assert_int_equal(packed.row_stride, 15);
    assert_int_equal(packed.encoding, BRUME_SRGB);
    const brume_image planar = brume_image_of(bytes, 5, 3, BRUME_FLOAT16, BRUME_RGBA_PLANAR);
    assert_int_equal(planar.row_stride, 10);
    assert_int_equal(planar.encoding, BRUME_LINEAR);
    for (size_t c = 0; c < 4; c++)
        assert_ptr_equal(planar.planes[c], bytes + 30 * c);
}

static void begin_empty_air(brume_context *air, uint32_t way) {
    begin_fog(air, NULL, white_fog(way == 0 ? 0 : 1, 0.1));
    if (way > 0)
        assert_ok(air, brume_set_fog(air, NULL));
    if (way == 2)
        add_sun(air, vec3_of(0, 1, 0), 3);
}

/* Random bits, which include signalling NaNs, subnormal numbers and negative zero. */
static void a_vacuum_changes_no_bit(void **state) {
    truth_random random = {5};
    float values[MOST];
    fill_randomly(values, MOST, &random, 0, 100);
    const brume_depth depth = brume_depth_of(values, WIDEST, HEIGHT, BRUME_FLOAT32);
    for (uint32_t n = 0; n < 9 * STYLES; n++) {
        canvas_style style = numbered_style(&random, n);
        style.encoding = (brume_encoding)(n / STYLES % 3);
        canvas pictures[3];
        for (int i = 0; i < 3; i++)
            pictures[i] = canvas_make(WIDEST, HEIGHT, style, &random);
        for (uint32_t i = 0; i < MOST; i++)
            for (uint32_t c = 0; c < pictures[0].channels; c++) {
                const uint32_t bits = i ? truth_below(&random, UINT32_MAX) : 0x80008000U;
                memcpy(canvas_at(&pictures[0], i, c), &bits, format_bytes(style.format));
            }
        memcpy(pictures[1].bytes, pictures[0].bytes, pictures[0].size);
        begin_empty_air(*state, n / (3 * STYLES));
        assert_ok(*state, brume_apply(*state, &pictures[1].image, &depth));
        assert_ok(*state, brume_apply_to(*state, &pictures[0].image, &depth, &pictures[2].image));
        assert_memory_equal(pictures[1].bytes, pictures[0].bytes, pictures[0].size);
        assert_memory_equal(pictures[2].bytes, pictures[0].bytes, pictures[0].size);
        for (int i = 0; i < 3; i++)
            canvas_free(&pictures[i]);
    }
}

static void a_bad_pixel_spoils_no_other(void **state) {
    const float bad[] = {NAN, INFINITY, -INFINITY, -1, 3e38F};
    truth_random random = {6};
    for (uint32_t n = 0; n < 2 * STYLES; n++) {
        sitting sit;
        begin_sitting(*state, &sit, &random, false);
        const canvas_style style = numbered_style(&random, n);
        canvas clean = canvas_make(sit.width, HEIGHT, style, &(truth_random){n});
        canvas spoilt = canvas_make(sit.width, HEIGHT, style, &(truth_random){n});
        assert_ok(*state, brume_apply(*state, &clean.image, &sit.depth));
        for (uint32_t i = 0; i < sit.width * HEIGHT; i += 3) {
            store_number(canvas_at(&spoilt, i, i % spoilt.channels), style.format, bad[i % 5]);
            sit.values[i] = bad[i / 5 % 5];
        }
        assert_ok(*state, brume_apply(*state, &spoilt.image, &sit.depth));
        for (uint32_t i = 0; i < sit.width * HEIGHT; i++)
            for (uint32_t c = 0; c < clean.channels && i % 3; c++)
                assert_near(canvas_get(&spoilt, i, c), canvas_get(&clean, i, c), 0);
        canvas_free(&clean);
        canvas_free(&spoilt);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(every_image_is_blended_in_place),
        AIR_TEST(any_image_is_blended_into_any_other),
        AIR_TEST(layers_come_in_any_format_together_or_alone),
        AIR_TEST(large_pictures_agree_with_pixel_queries),
        AIR_TEST(the_helper_describes_packed_pixels),
        AIR_TEST(a_vacuum_changes_no_bit),
        AIR_TEST(a_bad_pixel_spoils_no_other),
    };
    return run_on_every_isa(tests, COUNT(tests));
}
