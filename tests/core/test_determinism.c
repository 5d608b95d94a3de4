/* A frame's bits depend on its description alone: not on threads, history or fused hardware. */
#include "canvas.h"
#include "host.h"
#include "scenario.h"

enum { WIDTH = 301, HEIGHT = 131, PIXELS = WIDTH * HEIGHT };

/* The picture of the random frame with this number. The caller frees it. */
static canvas draw(brume_context *air, uint32_t number, uint32_t width, uint32_t height) {
    static float values[PIXELS];
    truth_random random = {number};
    scenario frame;
    random_frame(&frame, &random, (double)width / height);
    random_depths(&frame, &random, values, (size_t)width * height);
    const brume_depth depth = brume_depth_of(values, width, height, BRUME_FLOAT32);
    canvas_style style = random_style(&random, number % COLOR_FORMATS, number % LAYOUTS);
    style.encoding = (brume_encoding)truth_below(&random, 3);
    canvas picture = canvas_make(width, height, style, &random);
    begin_scenario(air, &frame);
    assert_ok(air, brume_apply(air, &picture.image, &depth));
    return picture;
}

static void expect_drawn(brume_context *air, uint32_t number, const canvas *want) {
    canvas got = draw(air, number, want->image.width, want->image.height);
    if (memcmp(got.bytes, want->bytes, got.size) != 0)
        fail_msg("frame %u differs", number);
    canvas_free(&got);
}

/* ---- Threads ---- */

static void any_number_of_threads_gives_the_same_bits(void **state) {
    const uint32_t sizes[] = {1, 2, MOST_WORKERS};
    for (uint32_t number = 0; number < COLOR_FORMATS; number++) {
        canvas want = draw(*state, number, WIDTH, HEIGHT);
        uint32_t tiles[COUNT(sizes)];
        for (size_t i = 0; i < COUNT(sizes); i++) {
            crew team = {.workers = sizes[i]};
            brume_context *air = air_with_crew(&team);
            expect_drawn(air, number, &want);
            brume_destroy(air);
            tiles[i] = team.count;
        }
        assert_true(tiles[1] > 1);
        assert_int_equal(tiles[1], tiles[2]);
        canvas_free(&want);
    }
}

enum { QUESTIONS = 2000 };

typedef struct survey {
    const brume_context *air;
    brume_segment segments[QUESTIONS];
    brume_sample samples[QUESTIONS];
} survey;

static void ask_one(void *work, uint32_t index, uint32_t worker) {
    (void)worker;
    survey *poll = work;
    const brume_batch batch = brume_segment_batch(1);
    if (brume_query_segments(poll->air, &batch, &poll->segments[index], &poll->samples[index]))
        poll->samples[index].inscatter[0] = NAN;
}

static void queries_one_at_a_time_from_any_thread_match_a_batch(void **state) {
    static survey poll;
    static brume_sample want[QUESTIONS];
    truth_random random = {1};
    for (int n = 0; n < 8; n++) {
        scenario frame;
        random_frame(&frame, &random, 1);
        for (int i = 0; i < QUESTIONS; i++) {
            vec3_store(frame.view.eye, poll.segments[i].origin);
            vec3_store(truth_direction(&random), poll.segments[i].direction);
            poll.segments[i].length = i % 9 ? truth_uniform(&random, 0, frame.size) : INFINITY;
        }
        const brume_batch batch = brume_segment_batch(QUESTIONS);
        begin_scenario(*state, &frame);
        assert_ok(*state, brume_prepare(*state));
        assert_ok(*state, brume_query_segments(*state, &batch, poll.segments, want));
        poll.air = *state;
        run_crew(&(crew){.workers = 4}, QUESTIONS, ask_one, &poll);
        assert_same_bits(poll.samples, want);
    }
}

/* ---- History and hardware ---- */

static void a_frame_is_the_same_alone_and_in_a_sequence(void **state) {
    for (uint32_t number = 0; number < 40; number++) {
        brume_context *fresh = air_on(brume_get_isa(*state));
        canvas want = draw(fresh, number, 5 + number * 7 % 40, 5);
        expect_drawn(*state, number, &want);
        canvas_free(&want);
        brume_destroy(fresh);
    }
}

static void fused_instruction_sets_give_the_same_bits(void **state) {
    if (!*state)
        skip();
    brume_context *avx2 = air_on(BRUME_ISA_AVX2);
    for (uint32_t number = 0; number < 300; number++) {
        canvas want = draw(avx2, number, 37, 5);
        expect_drawn(*state, number, &want);
        canvas_free(&want);
    }
    brume_destroy(avx2);
}

static void every_instruction_set_is_close_to_the_scalar_one(void **state) {
    enum { SIDE = 9 };
    brume_context *airs[] = {air_on(BRUME_ISA_SCALAR), *state};
    truth_random random = {2};
    for (int n = 0; n < 300; n++) {
        scenario frame;
        random_frame(&frame, &random, 1);
        float values[SIDE * SIDE];
        random_depths(&frame, &random, values, COUNT(values));
        const brume_depth depth = brume_depth_of(values, SIDE, SIDE, BRUME_FLOAT32);
        brume_sample samples[2][COUNT(values)];
        for (int i = 0; i < 2; i++) {
            begin_scenario(airs[i], &frame);
            air_of_pixels(airs[i], &depth, samples[i]);
        }
        for (size_t i = 0; i < COUNT(values); i++)
            assert_nearly_same(samples[1][i], samples[0][i]);
    }
    brume_destroy(airs[0]);
}

static int open_avx512(void **state) {
    *state = air_on(BRUME_ISA_AVX512);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        AIR_TEST(any_number_of_threads_gives_the_same_bits),
        AIR_TEST(queries_one_at_a_time_from_any_thread_match_a_batch),
        AIR_TEST(a_frame_is_the_same_alone_and_in_a_sequence),
        AIR_TEST(every_instruction_set_is_close_to_the_scalar_one),
    };
    const struct CMUnitTest once[] = {
        cmocka_unit_test_setup_teardown(fused_instruction_sets_give_the_same_bits, open_avx512,
                                        close_air),
    };
    return run_on_every_isa(tests, COUNT(tests)) | (cmocka_run_group_tests(once, NULL, NULL) != 0);
}
