/* Bad files and failed writes. */
#include "files.h"
#include "io/csv.h"
#include "io/model.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static const char *const outputs[] = {"a.exr", "a.png", "a.jpg", "a.tif", "a.pfm"};
static char bytes[1 << 16];

static void expect_refusal(const char *path, const char *cause) {
    io_depth depth;
    io_error error;
    assert_false(io_read_depth(path, "R", &depth, &error));
    assert_null(depth.values);
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
}

/* Leaves the file's content in `bytes`. */
static size_t make_file(const char *path) {
    io_image image = test_card(40, 40, 4);
    image_to(path, &image, NULL);
    io_image_free(&image);
    return load(path, bytes, sizeof bytes);
}

static void what_is_no_image_is_named(void **state) {
    (void)state;
    expect_refusal("absent.png", "No such file");
    expect_refusal(".", "a directory");
    save("a.png", "", "", 0);
    expect_refusal("a.png", "empty");
    save("a.png", "<html>Not found</html>", "", 0);
    expect_refusal("a.png", "not an EXR, PNG");
    save("a.pfm", "PF\nwide high\n-1\n", "", 0);
    expect_refusal("a.pfm", "expected a width");
    save_npy("a.npy", "{'descr': '<c8', 'shape': (1, 1)}", bytes, 8);
    expect_refusal("a.npy", "'<c8'");
    save_npy("a.npy", "{'descr': '<f4', 'shape': (2,)}", bytes, 8);
    expect_refusal("a.npy", "shape is (2,)");
    save_npy("a.npy", "{'descr': '<f4', 'shape': (8, 2, 5)}", bytes, 320);
    expect_refusal("a.npy", "shape is (8, 2, 5)");
}

static void a_file_that_is_cut_short_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT(outputs); i++) {
        size_t size = make_file(outputs[i]);
        for (size_t kept = 5; kept < size - 8; kept += 1 + kept / 8) {
            save("cut", "", bytes, kept);
            expect_refusal("cut", "truncated");
        }
    }
    save_npy("cut", "{'descr': '<f4', 'shape': (2, 2)}", bytes, 15);
    expect_refusal("cut", "truncated");
    for (size_t kept = 0; kept < 12; kept++) {
        save("cut", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n",
             "\2\2\0\x08\x88\1\x88\2\x88\3\x88\x80", kept);
        expect_refusal("cut", "truncated");
        save("cut", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 10 +X 7\n", bytes, 279 - kept);
        expect_refusal("cut", "truncated");
    }
}

static void damaged_pixels_are_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < 3; i++) { /* the others store floats bare, with no way to tell */
        size_t size = make_file(outputs[i]);
        memcpy(bytes + size / 2, "\xff\xd9\xff\xd9", 5);
        save("bad", "", bytes, size);
        expect_refusal("bad", "damaged");
    }
}

static void sizes_past_the_limits_are_refused(void **state) {
    (void)state;
    save("big", "PF\n60000 60000\n-1\n", "", 0);
    expect_refusal("big", "60000 x 60000 is too large");
    save("big", "PF\n0 4\n-1\n", "", 0);
    expect_refusal("big", "no pixels");
    save("big", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 70000\n", "", 0);
    expect_refusal("big", "70000 x 1 is too large");
    save_npy("big", "{'descr': '<f4', 'shape': (9999999999999, 9999999999999)}", "", 0);
    expect_refusal("big", "too large");

    size_t size = make_file("a.exr"), at = 0;
    while (strcmp(bytes + at, "dataWindow") != 0)
        at++;
    memcpy(bytes + at + sizeof "dataWindow\0box2i" + 12, "\x5f\xea\0\0\x5f\xea\0\0", 8);
    save("big", "", bytes, size + 32000); /* with room for its table of chunks */
    expect_refusal("big", "60000 x 60000 is too large");

    size = make_file("a.png");
    memcpy(bytes + 16, (unsigned char[]){0, 0, 0xea, 0x60, 0, 0, 0xea, 0x60}, 8);
    uLong sum = crc32(0, (const Bytef *)bytes + 12, 17);
    for (int i = 0; i < 4; i++)
        bytes[32 - i] = (char)(sum >> 8 * i);
    save("big", "", bytes, size);
    expect_refusal("big", "60000 x 60000 is too large");

    size = make_file("a.jpg");
    for (at = 0; memcmp(bytes + at, "\xff\xc0", 2) != 0;)
        at++;
    memset(bytes + at + 5, 0xea, 4);
    save("big", "", bytes, size);
    expect_refusal("big", "60138 x 60138 is too large");

    /* Width, length, and where its one strip begins and ends. */
    const char tiff[] = "II*\0\x08\0\0\0\4\0"
                        "\x00\1\3\0\1\0\0\0\x60\xea\0\0\x01\1\3\0\1\0\0\0\x60\xea\0\0"
                        "\x11\1\4\0\1\0\0\0\x08\x00\0\0\x17\1\4\0\1\0\0\0\x08\x00\0\0\0\0\0";
    save("big", "", tiff, sizeof tiff);
    expect_refusal("big", "60000 x 60000 is too large");

    save_npy("big", "{'descr': '<f8', 'shape': (11000, 11000, 4)}", bytes, 8);
    expect_refusal("big", "it has 1 of its 484000000 values");
    save("big", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 11000 +X 11000\n", bytes, 4);
    expect_refusal("big", "truncated");
}

static void repeat(FILE *file, const char *text, int count) {
    for (int i = 0; i < count; i++)
        fputs(text, file);
}

/* These files hold none of the vertices that they claim, so only the claim can be refused so. */
static void a_model_is_refused_for_what_it_claims(void **state) {
    (void)state;
    const struct {
        int vertices, parts, mode;
    } cases[] = {{300000000, 1, 4}, {3000000, 68, 4}, {1000002, 68, 5}, {1000000, 68, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char part[64];
        snprintf(part, sizeof part, "{\"attributes\":{\"POSITION\":0},\"mode\":%d},",
                 cases[i].mode);
        FILE *file = fopen("big.gltf", "w");
        assert_non_null(file);
        fprintf(file,
                "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
                "\"mesh\":0}],"
                "\"accessors\":[{\"count\":%d}],\"meshes\":[{\"primitives\":[",
                cases[i].vertices);
        repeat(file, part, cases[i].parts);
        fputs("{}]}]}", file);
        fclose(file);
        io_model model;
        io_error error;
        assert_false(io_read_model("big.gltf", &model, &error));
        assert_contains(error.text, "past the limit of 67108864 triangles");
    }
}

/* The fewest bytes that can pass the limit: two for each corner of one face. */
static void an_obj_of_too_many_triangles_is_refused(void **state) {
    (void)state;
    enum { CORNERS = 1 << 14 };
    static char corners[2 * CORNERS + 1];
    for (int i = 0; i < 2 * CORNERS; i++)
        corners[i] = " 1"[i % 2];
    FILE *file = fopen("big.obj", "w");
    assert_non_null(file);
    fputs("f 1 1 1", file);
    repeat(file, corners, IO_MAX_PRIMITIVES / CORNERS);
    fclose(file);
    io_model model;
    io_error error;
    assert_false(io_read_model("big.obj", &model, &error));
    assert_contains(error.text, "past the limit of 67108864 triangles");
}

static void short_rows_under_a_wide_header_are_limited(void **state) {
    (void)state;
    FILE *file = fopen("big.csv", "w");
    assert_non_null(file);
    for (int i = 0; i < 250; i++)
        fprintf(file, "c%d,", i);
    repeat(file, "\n1", 40001);
    fclose(file);
    io_csv table;
    io_error error;
    assert_false(io_csv_read(&table, "big.csv", &error));
    assert_contains(error.text, ":40002: a table can have at most 1000000 rows and 10000000 cells");
}

static void a_failed_write_leaves_the_old_file_and_no_other(void **state) {
    (void)state;
    io_image image = test_card(40, 40, 3);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < COUNT(outputs); i++) {
        io_error error;
        save(outputs[i], "old", "", 0);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
        bool ok = io_write_image(outputs[i], &image, NULL, &error);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(ok);
        assert_contains(error.text, outputs[i]);
        assert_contains(error.text, "File too large");
        assert_int_equal(load(outputs[i], bytes, sizeof bytes), 3);
    }
    glob_t found;
    assert_int_equal(glob(".brume*", 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
    io_image_free(&image);
}

static void links_and_permissions_are_kept(void **state) {
    (void)state;
    struct stat status;
    assert_int_equal(symlink("real.pfm", "link.pfm"), 0);
    umask(022);
    make_file("link.pfm");
    assert_true(stat("real.pfm", &status) == 0 && (status.st_mode & 0777) == 0644);
    chmod("real.pfm", 0600);
    make_file("link.pfm");
    assert_true(stat("real.pfm", &status) == 0 && (status.st_mode & 0777) == 0600);
    assert_true(lstat("link.pfm", &status) == 0 && S_ISLNK(status.st_mode));
}

static void a_hopeless_output_is_known_beforehand(void **state) {
    (void)state;
    static const char *const cases[][2] = {{"a.webp", "unknown output format"},
                                           {"absent/a.png", "directory does not exist"},
                                           {"pipe.png", "pipe or device"}};
    io_error error;
    assert_int_equal(mkfifo("pipe.png", 0600), 0);
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(io_check_image_output(cases[i][0], &error));
        assert_contains(error.text, cases[i][1]);
    }
    assert_true(io_check_image_output("new.JPEG", &error));
    assert_int_not_equal(access("new.JPEG", F_OK), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_no_image_is_named),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(damaged_pixels_are_refused),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
        cmocka_unit_test(a_model_is_refused_for_what_it_claims),
        cmocka_unit_test(an_obj_of_too_many_triangles_is_refused),
        cmocka_unit_test(short_rows_under_a_wide_header_are_limited),
        cmocka_unit_test(a_failed_write_leaves_the_old_file_and_no_other),
        cmocka_unit_test(links_and_permissions_are_kept),
        cmocka_unit_test(a_hopeless_output_is_known_beforehand),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
