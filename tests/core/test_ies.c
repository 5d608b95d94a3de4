/* IES profiles, against the files' own numbers. */
#include "core/ies.h"
#include "support/check.h"
#include "truth/random.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double radians = 3.141592653589793 / 180;

/* A file with the given type, counts, and then angles and values. */
#define PROFILE(type, counts, numbers)                                                             \
    "IESNA:LM-63-2002\nTILT=NONE\n1 -1 1 " counts " " type " 2 0 0 0\n1 1 10\n" numbers "\n"

static brume_context *air;

static int start(void **state) {
    (void)state;
    return (int)brume_create(NULL, &air);
}

static int stop(void **state) {
    (void)state;
    brume_destroy(air);
    return 0;
}

static brume_ies *parsed(const char *text) {
    brume_ies *ies = NULL;
    if (brume_ies_create(air, text, strlen(text), &ies) != BRUME_OK)
        fail_msg("%s", brume_message(air));
    return ies;
}

/* What a lamp that points down sends toward a point. Seen from it, +x is right and -z is up. */
static double sent(const char *text, double right, double up, double ahead) {
    brume_ies *ies = parsed(text);
    brume_camera camera = brume_camera_default();
    brume_light lamp = brume_light_of(BRUME_LIGHT_POINT);
    lamp.strength = BRUME_STRENGTH_INTENSITY;
    lamp.intensity = right * right + up * up + ahead * ahead;
    lamp.ies = ies;
    brume_batch batch = brume_irradiance_batch(1);
    const double point[] = {right, -ahead, -up};
    float rgb[3];
    assert_int_equal(brume_begin(air, &camera), BRUME_OK);
    assert_int_equal(brume_add_light(air, &lamp), BRUME_OK);
    assert_int_equal(brume_prepare(air), BRUME_OK);
    assert_int_equal(brume_query_irradiance(air, &batch, 0, point, rgb), BRUME_OK);
    brume_ies_destroy(ies);
    return rgb[1];
}

static void type_c_turns_anticlockwise_under_every_symmetry(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double at[4]; /* 45 degrees off the axis: right, up, left and down */
    } cases[] = {{PROFILE("1", "2 1", "0 90  0  10 0"), {0.5, 0.5, 0.5, 0.5}},
                 {PROFILE("1", "2 2", "0 90  0 90  10 10 10 0"), {1, 0.5, 1, 0.5}},
                 {PROFILE("1", "2 3", "0 90  0 90 180  10 10 10 6 10 0"), {1, 0.8, 0.5, 0.8}},
                 {PROFILE("1", "2 3", "0 90  90 180 270  10 10 10 6 10 0"), {0.8, 1, 0.8, 0.5}},
                 {PROFILE("1", "2 3", "0 90  270 0 90  10 10 10 6 10 0"), {0.8, 0.5, 0.8, 1}},
                 {PROFILE("1", "2 5", "0 90  0 90 180 270 360  10 10 10 6 10 2 10 0 10 10"),
                  {1, 0.8, 0.6, 0.5}},
                 {PROFILE("1", "2 3", "0 90  0 120 240  10 10 10 2 10 2"), {1, 0.7, 0.6, 0.7}}};
    static const double sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        for (size_t k = 0; k < 4; k++)
            assert_near(sent(cases[i].text, sides[k][0], sides[k][1], 1), cases[i].at[k], 1e-3);
        assert_near(sent(cases[i].text, 1, 0, -0.01), 0, 1e-6); /* just above the last angle */
    }
    const char *uplight = PROFILE("1", "2 1", "90 180  0  0 10");
    assert_near(sent(uplight, 1, 0, -1), 0.5, 1e-3);
    assert_near(sent(uplight, 1, 0, 1), 0, 1e-6);
}

static void types_a_and_b_differ_in_their_pole(void **state) {
    (void)state;
    /* 4 + V / 90 + 2 H / 90. Toward (1, 1, 1) the angle about the pole is 45, the other 35.26. */
    const char *a = PROFILE("3", "2 2", "-90 90  -90 90  1 3 5 7");
    const char *b = PROFILE("2", "2 2", "-90 90  -90 90  1 3 5 7");
    const double latitude = 35.2644 / 90;
    assert_near(sent(a, 1, 1, 1), (4 + latitude + 1) / 7, 1e-3);
    assert_near(sent(b, 1, 1, 1), (4 + 0.5 + 2 * latitude) / 7, 1e-3);
    assert_near(sent(b, -1, 1, 1), (4 + 0.5 - 2 * latitude) / 7, 1e-3);
    assert_near(sent(a, 1, 1, -1), 0, 1e-6);
    assert_near(sent(PROFILE("2", "2 2", "0 90  0 90  8 0 0 0"), -1, -1, 1), 0.5 * (1 - latitude),
                2e-3);
}

static void forms_of_one_file_agree(void **state) {
    (void)state;
    static const struct {
        const char *text;
        double peak;
    } cases[] = {
        {"TILT=NONE\n1 9 2 2 1 1 2 0 0 0\n0.5 3 9\n0 90\n0\n80 20", 240},
        {"IESNA91\r[LAMP] "
         "tilt=5\rTILT=lamp.tlt\r1,9,2,2,1,1,2,0,0,0\r.5,3,9\r0,90,0,80,20\rEND\x1a",
         240},
        {"\xef\xbb\xbfIES:LM-63-2019\r\n tilt = none \r\n1 9 2 2 1 1 2 0 0 0\r\n1 1.1 9\r\n"
         "0\t9E1 -0 +8e+1 2000e-2\r\n",
         160},
        {"IESNA: LM-63-2002\nTILT=INCLUDE\n1\n2\n0 90\n1 .5\n1 9 1 2 1 1 2 0 0 0\n0 0 9\n"
         "0 90 0 80 20\n",
         80}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        brume_ies *ies = parsed(cases[i].text);
        brume_ies_info info;
        brume_ies_describe(ies, &info, sizeof info);
        assert_near(info.peak_candela, cases[i].peak, 1e-9);
        brume_ies_destroy(ies);
        assert_near(sent(cases[i].text, 1, 0, 1), 0.625, 1e-3);
    }
}

static void faults_name_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "TILT="},
        {PROFILE("4", "2 1", "0 90 0 1 1"), "line 3: the photometric type is \"4\""},
        {PROFILE("1", "2.5 1", "0 90 0 1 1"), "line 3: the number of vertical angles"},
        {PROFILE("1", "2 5000", "0 90 0 1 1"), "the limit is 4096"},
        {PROFILE("1", "4000 4000", "0 90 0 1 1"), "ends before its 4000 x 4000"},
        {PROFILE("1", "2 1", "90 0 0 1 1"), "line 5: a vertical angle is \"0\""},
        {PROFILE("1", "2 1", "0 190 0 1 1"), "from 0 to 180"},
        {PROFILE("1", "2 2", "0 90 0 45 1 1 1 1"), "span 45 degrees"},
        {PROFILE("1", "2 1", "0 90 0\r\n100 nan"), "line 6: a candela value is \"nan\""},
        {PROFILE("1", "2 1", "0 90 0 1e999 1"), "below 1e30"},
        {PROFILE("1", "2 1", "0 90 0 1,5 1,0"), "decimal mark"},
        {PROFILE("1", "2 1", "0 90 0 100.00"), "line 5: the file ends"},
        {PROFILE("1", "2 1", "0 90 0 0 -1"), "no candela value is above 0"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        brume_ies *ies = (brume_ies *)air;
        assert_int_not_equal(brume_ies_create(air, cases[i][0], strlen(cases[i][0]), &ies),
                             BRUME_OK);
        assert_null(ies);
        assert_contains(brume_message(air), cases[i][1]);
    }
}

static void *rationed(void *user, size_t bytes) {
    int *left = user;
    return (*left)-- > 0 ? test_malloc(bytes) : NULL; /* cmocka fails a test that leaks these */
}

static void returned(void *user, void *block) {
    (void)user;
    test_free(block);
}

static void memory_comes_from_the_host(void **state) {
    (void)state;
    const char *text = PROFILE("1", "2 1", "0 90 0 10 0");
    for (int allowed = 1; allowed <= 3; allowed++) {
        int left = allowed;
        brume_config config = brume_config_default();
        config.allocate = rationed;
        config.release = returned;
        config.user = &left;
        brume_context *own = NULL;
        brume_ies *ies = NULL;
        assert_int_equal(brume_create(&config, &own), BRUME_OK);
        assert_int_equal(brume_ies_create(own, text, strlen(text), &ies),
                         allowed == 3 ? BRUME_OK : BRUME_ERROR_MEMORY);
        left = 2;
        if (!ies)
            assert_int_equal(brume_ies_create(own, text, strlen(text), &ies), BRUME_OK);
        brume_destroy(own);
        brume_ies_destroy(ies);
    }
}

/* A sample file as strtod reads it. */
typedef struct web {
    char text[1 << 16];
    double numbers[1 << 13];
    const double *v, *h, *candela;
    int v_count, h_count, type;
    double peak;
} web;

static void load_web(const char *path, web *file) {
    FILE *in = fopen(path, "rb");
    assert_non_null(in);
    file->text[fread(file->text, 1, sizeof file->text - 1, in)] = '\0';
    fclose(in);
    char *at = strchr(strstr(file->text, "TILT="), '\n');
    for (size_t i = 0; i < COUNT(file->numbers); i++)
        file->numbers[i] = strtod(at + (*at == ','), &at);
    const double *n = file->numbers;
    if (strstr(file->text, "TILT=INCLUDE"))
        n += 2 + 2 * (size_t)n[1];
    file->v_count = (int)n[3];
    file->h_count = (int)n[4];
    file->type = (int)n[5];
    file->v = n + 13;
    file->h = file->v + file->v_count;
    file->candela = file->h + file->h_count;
    file->peak = 0;
    for (int i = 0; i < file->v_count * file->h_count; i++)
        file->peak = fmax(file->peak, file->candela[i]);
}

static double between(const double *angles, int count, double angle, int *cell) {
    for (*cell = 0; *cell < count - 2 && angles[*cell + 1] < angle;)
        ++*cell;
    return count > 1 ? (angle - angles[*cell]) / (angles[*cell + 1] - angles[*cell]) : 0;
}

/* NaN within 0.3 degrees of a rim of the measured range, where the light may end in a step. */
static double direct(const web *file, vec3 d) {
    double v = acos(d.z) / radians, h = fmod(atan2(d.y, d.x) / radians + 360, 360);
    double first = file->v[0], last = file->v[file->v_count - 1],
           round = file->h[file->h_count - 1];
    if (file->type != BRUME_IES_C) {
        bool is_a = file->type == BRUME_IES_A;
        v = (is_a ? asin(d.y) : atan2(d.y, d.z)) / radians;
        h = (is_a ? atan2(d.x, d.z) : asin(d.x)) / radians;
        v = first == 0 ? fabs(v) : v;
        h = file->h[0] == 0 ? fabs(h) : h;
        if (d.z < 0.005)
            return d.z < -0.005 ? 0 : NAN;
    } else if (file->h[0] == 90) {
        h = h < 90 ? 180 - h : fmin(h, 540 - h);
    } else if (round < 360) {
        h = fmin(h, 360 - h);
        h = round == 90 ? fmin(h, 180 - h) : h;
    }
    if (v > last)
        return v > last + 0.3 ? 0 : NAN;
    int row, column;
    double down = between(file->v, file->v_count, v, &row);
    double across = between(file->h, file->h_count, h, &column);
    const double *a = file->candela + (ptrdiff_t)column * file->v_count + row;
    const double *b = file->h_count > 1 ? a + file->v_count : a;
    return ((a[0] * (1 - down) + a[1] * down) * (1 - across) +
            (b[0] * (1 - down) + b[1] * down) * across) /
           file->peak;
}

static double tabled(const brume_ies *ies, vec3 d) {
    double row = acos(d.z) / radians / 180 * (ies->rows - 1), y, x;
    double column = (atan2(d.y, d.x) / radians + 180) / 360 * (ies->columns - 1);
    double down = modf(row, &y), across = modf(column, &x);
    const float *a = ies->table + (size_t)(y * ies->columns + x), *b = a + ies->columns;
    return (a[0] * (1 - across) + a[1] * across) * (1 - down) +
           (b[0] * (1 - across) + b[1] * across) * down;
}

/* Half of the directions crowd round the axis, where narrow beams have their detail. */
static double worst_error(const web *file, const brume_ies *ies) {
    truth_random random = {63};
    double worst = 0;
    for (int i = 0; i < 40000; i++) {
        vec3 d = truth_direction(&random);
        d.z += i % 2 ? 4 : 0;
        double length = sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
        d = (vec3){d.x / length, d.y / length, d.z / length};
        double want = direct(file, d), got = tabled(ies, d);
        assert_true(got >= 0 && got < 1 + 1e-9);
        worst = isnan(want) ? worst : fmax(worst, fabs(got - want));
    }
    return worst;
}

static const char *field(const char *line, int index) {
    while (index-- > 0)
        line = strchr(line, ',') + 1;
    return line;
}

static void real_files_match_their_list_and_their_numbers(void **state) {
    (void)state;
    static web file;
    FILE *list = fopen(sample_file("ies/expected.csv").text, "r");
    char line[512], name[128];
    int count = 0;
    assert_non_null(fgets(line, sizeof line, list));
    for (; fgets(line, sizeof line, list); count++) {
        snprintf(name, sizeof name, "ies/%.*s", (int)strcspn(line, ","), line);
        load_web(sample_file(name).text, &file);
        brume_ies *ies = parsed(file.text);
        brume_ies_info info;
        brume_ies_describe(ies, &info, sizeof info);
        assert_int_equal(" CBA"[info.type], *field(line, 3));
        assert_int_equal(info.vertical_angles, strtol(field(line, 4), NULL, 10));
        assert_int_equal(info.horizontal_angles, strtol(field(line, 5), NULL, 10));
        assert_near_relative(info.peak_candela, strtod(field(line, 16), NULL), 1e-8);
        double error = worst_error(&file, ies);
        print_message("%-36s %4u x %4u, off by %.3f %%\n", name, ies->rows, ies->columns,
                      100 * error);
        assert_near(error, 0, 0.005);
        brume_ies_destroy(ies);
    }
    fclose(list);
    assert_int_equal(count, 21);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(type_c_turns_anticlockwise_under_every_symmetry),
        cmocka_unit_test(types_a_and_b_differ_in_their_pole),
        cmocka_unit_test(forms_of_one_file_agree),
        cmocka_unit_test(faults_name_their_line),
        cmocka_unit_test(memory_comes_from_the_host),
        cmocka_unit_test(real_files_match_their_list_and_their_numbers),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
