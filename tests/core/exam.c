#include "exam.h"

#include <stdlib.h>

const char *const way_names[WAYS] = {"layers", "apply", "pixel queries", "segment queries"};
const char *const tier_names[TIERS] = {"performance", "default", "detail"};
const double tier_bounds[TIERS] = {0.05, 0.02, 0.01};

static size_t pixel_count(const stage *set) { return (size_t)set->width * set->height; }

exam exam_of(const stage *set, uint32_t count) {
    const size_t pixels = pixel_count(set);
    exam paper = {.count = count < pixels ? count : (uint32_t)pixels};
    paper.pixels = truth_allocate(paper.count, sizeof *paper.pixels);
    paper.want = truth_allocate(paper.count, 3 * sizeof *paper.want);
    paper.got = truth_allocate(paper.count, 3 * sizeof *paper.got);
    truth_random random = {11};
    for (size_t i = 0; i < paper.count; i++) {
        const size_t first = i * pixels / paper.count, end = (i + 1) * pixels / paper.count;
        paper.pixels[i] = (uint32_t)first + truth_below(&random, (uint32_t)(end - first));
        const truth_sample sample = truth_integrate_beams(&set->air, &set->beams, &set->view,
                                                          stage_ray(set, paper.pixels[i]));
        memcpy(paper.want + 3 * i, sample.inscatter, sizeof sample.inscatter);
    }
    return paper;
}

void exam_free(exam *paper) {
    free(paper->pixels);
    free(paper->want);
    free(paper->got);
}

static float *draw(const stage *set, float grey, way how) {
    float *rgb = truth_allocate(pixel_count(set), 3 * sizeof *rgb);
    fill_floats(rgb, 3 * pixel_count(set), grey);
    const brume_image image =
        brume_image_of(rgb, set->width, set->height, BRUME_FLOAT32, BRUME_RGB);
    const brume_depth depth = stage_depth(set);
    assert_ok(set->context, how == BY_APPLY ? brume_apply(set->context, &image, &depth)
                                            : brume_layers(set->context, &depth, NULL, &image));
    return rgb;
}

float *stage_picture(const stage *set, float grey) { return draw(set, grey, BY_APPLY); }

static void read_picture(const stage *set, exam *paper, way how) {
    float *rgb = draw(set, 0, how);
    for (size_t i = 0; i < 3 * (size_t)paper->count; i++)
        paper->got[i] = rgb[3 * (size_t)paper->pixels[i / 3] + i % 3];
    free(rgb);
}

static void ask(const stage *set, exam *paper, way how) {
    brume_pixel *pixels = truth_allocate(paper->count, sizeof *pixels);
    brume_segment *segments = truth_allocate(paper->count, sizeof *segments);
    brume_sample *samples = truth_allocate(paper->count, sizeof *samples);
    for (uint32_t i = 0; i < paper->count; i++) {
        const uint32_t pixel = paper->pixels[i], x = pixel % set->width, y = pixel / set->width;
        pixels[i] = (brume_pixel){(float)x + 0.5F, (float)y + 0.5F, set->z[pixel]};
        const truth_ray ray = stage_ray(set, pixel);
        vec3_store(ray.origin, segments[i].origin);
        vec3_store(ray.direction, segments[i].direction);
        segments[i].length = ray.length;
    }
    brume_context *air = set->context;
    const brume_batch of_pixels = brume_pixel_batch(paper->count, set->width, set->height);
    const brume_batch of_segments = brume_segment_batch(paper->count);
    assert_ok(air, brume_prepare(air));
    assert_ok(air, how == BY_PIXELS ? brume_query_pixels(air, &of_pixels, pixels, samples)
                                    : brume_query_segments(air, &of_segments, segments, samples));
    for (size_t i = 0; i < 3 * (size_t)paper->count; i++)
        paper->got[i] = samples[i / 3].inscatter[i % 3];
    free(pixels);
    free(segments);
    free(samples);
}

double rms(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] * values[i];
    return sqrt(sum / (double)count);
}

double exam_take(const stage *set, exam *paper, way how) {
    (how <= BY_APPLY ? read_picture : ask)(set, paper, how);
    const size_t count = 3 * (size_t)paper->count;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += pow(paper->got[i] - paper->want[i], 2);
    return sum == 0 ? 0 : sqrt(sum / (double)count) / rms(paper->want, count);
}

double exam_worst(const exam *paper, double floor) {
    double worst = 0;
    for (size_t i = 0; i < 3 * (size_t)paper->count && !isnan(worst); i++) {
        const double error = fabs(paper->got[i] - paper->want[i]);
        const double share = error == 0 ? 0 : error / (fabs(paper->want[i]) + floor);
        worst = share <= worst ? worst : share;
    }
    return worst;
}

void expect_true_beams(stage *set, uint32_t count, const char *variant, double value) {
    exam paper = exam_of(set, count);
    assert_true(rms(paper.want, 3 * (size_t)paper.count) > 0);
    stage_begin(set);
    for (int tier = 0; tier < TIERS; tier++) {
        use_tier(set, tier);
        for (way how = BY_LAYERS; how < WAYS; how += BY_SEGMENTS)
            expect_below(set, exam_take(set, &paper, how), tier_bounds[tier], "%s %g, %s by %s",
                         variant, value, tier_names[tier], way_names[how]);
    }
    exam_free(&paper);
}

double difference_from(const stage *set, const float *picture) {
    float *rgb = stage_picture(set, 0);
    double error = 0, light = 0;
    for (size_t i = 0; i < 3 * pixel_count(set); i++) {
        error += pow((double)rgb[i] - picture[i], 2);
        light += pow(picture[i], 2);
    }
    free(rgb);
    return sqrt(error / light);
}

bool draws_the_same(const stage *set, const float *picture) {
    float *rgb = stage_picture(set, 0);
    const bool same = memcmp((const void *)rgb, picture, 3 * pixel_count(set) * sizeof *rgb) == 0;
    free(rgb);
    return same;
}
