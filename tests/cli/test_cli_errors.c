/* Help, exit statuses, and what a failure leaves behind. */
#include "pictures.h"
#include "program.h"

#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct failure {
    const char *arguments, *message;
} failure;

static size_t lay_out_files(void) {
    picture *source = flat_picture(0.5f, 0);
    save_integer_depth("holes.npy", source);
    for (int i = 0; i < PIXELS; i++)
        source->depth[i / WIDTH][i % WIDTH] = (float)(1 + i);
    save_picture("in.exr", source, NULL);
    save_picture("cut.exr", source, NULL);
    assert_int_equal(truncate("cut.exr", 500), 0);
    save_picture("plain.png", source, NULL);
    write_text("tiny.pfm", "Pf\n1 4\n-1.0\nAAAAAAAAAAAAAAAA");
    write_text("typo.yaml", "version: 1\nfog: {densty: 1}\n");
    write_text("out.pfm", "precious");
    run_brume(0, "--version");
    return count_files();
}

static void assert_nothing_changed(size_t files) {
    char text[64];
    read_text("out.pfm", text, sizeof text);
    assert_string_equal(text, "precious");
    assert_int_equal(count_files(), files);
}

static void assert_failures(int status, const failure *cases, size_t count) {
    size_t files = lay_out_files();
    for (size_t i = 0; i < count; i++) {
        const outcome *result = run_brume(status, cases[i].arguments);
        assert_contains(result->err, cases[i].message);
        assert_string_equal(result->out, "");
        assert_nothing_changed(files);
    }
}

static void bad_usage_exits_with_2(void **state) {
    (void)state;
    static const failure cases[] = {
        {"", "Usage:"},
        {"aply in.exr", "apply, render, probe"},
        {"apply -o out.pfm", "needs an image"},
        {"apply in.exr --fog mist", "needs -o"},
        {"apply in.exr -o", "needs a value"},
        {"apply in.exr -o --quiet", "needs a value"},
        {"apply in.exr plain.png -o out.pfm", "plain.png"},
        {"apply in.exr -o out.pfm --fog.densty 1", "density"},
        {"apply in.exr -o out.pfm --thread 1", "--threads"},
        {"apply in.exr -o out.pfm --fog.density", "fog.density"},
        {"apply in.exr -o out.pfm --quiet=no", "takes no value"},
        {"apply in.exr -o out.pfm -x", "-x"},
        {"probe --from 0,0,0", "--direction"},
        {"probe --to 1,1,1 --direction 1,1,1", "either"},
        {"probe a.yaml --scene b.yaml --to 1,1,1", "one scene file"},
        {"plot", "needs -o"},
        {"info in.exr --fog mist", "--fog"},
    };
    assert_failures(2, cases, COUNT(cases));
}

static void bad_input_exits_with_1(void **state) {
    (void)state;
    static const failure cases[] = {
        {"apply absent.exr -o out.pfm", "absent.exr"},
        {"apply -o out.pfm -- -dash.exr", "-dash.exr"},
        {"apply cut.exr -o out.pfm", "cut.exr"},
        {"apply plain.png -o out.pfm", "--depth"},
        {"apply plain.png --depth holes.npy -o out.pfm", "--depth holes.npy"},
        {"apply plain.png --depth tiny.pfm -o out.pfm", "--depth tiny.pfm"},
        {"apply in.exr --depth.channel Q -o out.pfm", "Q"},
        {"apply in.exr --fog.veil 2 -o out.pfm", "0.99"},
        {"apply in.exr --fog mist --aerial on -o out.pfm", "aerial"},
        {"apply in.exr --scene typo.yaml -o out.pfm", "typo.yaml:2"},
        {"apply in.exr --threads 0 -o out.pfm", "from 1 to"},
        {"apply in.exr --backend metal -o out.pfm", "cpu"},
        {"apply in.exr --depth.kind device --camera.ortho_height 2 -o out.pfm", "camera.far"},
        {"probe --to 1,2", "three finite numbers"},
        {"probe --to 1,2,3,4", "three finite numbers"},
        {"probe --from 1,nan,3 --to 1,2,3", "--from"},
        {"probe --direction 0,0,0", "--direction"},
        {"plot typo.yaml -o out.pfm", "density"},
        {"info typo.yaml", "typo.yaml"},
    };
    assert_failures(1, cases, COUNT(cases));
}

static void outputs_are_checked_before_inputs(void **state) {
    (void)state;
    static const failure cases[] = {
        {"apply absent.exr -o out.gif", "out.gif"},
        {"apply absent.exr -o nowhere/out.png", "nowhere/out.png"},
        {"apply in.exr -o out.pfm --output.transmittance t.exr --output.inscatter nowhere/l.exr",
         "nowhere/l.exr"},
        {"apply in.exr -o out.pfm --output.transmittance t.exr --output.depth z.png", "z.png"},
        {"apply in.exr -o out.pfm --output.inscatter out.pfm", "two outputs"},
        {"apply in.exr -o out.pfm --output.inscatter ./out.pfm", "two outputs"},
        {"apply in.exr -o new.exr --output.inscatter ./new.exr", "two outputs"},
        {"apply in.exr -o new.exr --output.depth ./in.exr", "replace an input"},
        {"apply in.exr --depth out.pfm -o ./out.pfm", "replace an input"},
        {"plot -o nowhere/chart.svg", "nowhere/chart.svg"},
    };
    assert_failures(1, cases, COUNT(cases));
}

static void the_picture_may_be_rewritten_in_place(void **state) {
    (void)state;
    lay_out_files();
    run_brume(0, "apply in.exr --fog mist -o in.exr --output.depth ./in.exr");
    assert_contains(run_brume(0, "info in.exr")->out, "Z, from 1 to");
}

static void keys_that_are_ignored_get_a_warning(void **state) {
    (void)state;
    lay_out_files();
    assert_contains(run_brume(0, "apply in.exr -q --ramp.density 0.01 -o new.exr")->err,
                    "ramp.density has no effect");
    const char *said =
        run_brume(0, "apply in.exr -q --output.size 9,7 --output.samples 4 -o new.exr")->err;
    assert_contains(said, "output.size has no effect");
    assert_contains(said, "output.samples has no effect");
    assert_contains(run_brume(0, "probe -q --to 1,1,1 --ramp.curve exp2 --ramp.end 9")->err,
                    "ramp.end has no effect");
    assert_string_equal(run_brume(0, "probe -q --to 1,1,1 --ramp.curve exp --ramp.density 9")->err,
                        "");
    assert_string_equal(run_brume(0, "probe -q --to 1,1,1 --ramp world-edge --ramp.end 9")->err,
                        "");
}

static int limit_file_size(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    return setrlimit(RLIMIT_FSIZE, &limit);
}

static int lift_limit(void **state) {
    (void)state;
    return limit_file_size(RLIM_INFINITY);
}

static void a_write_that_fails_halfway_keeps_the_old_file(void **state) {
    (void)state;
    size_t files = lay_out_files();
    assert_int_equal(limit_file_size(20000), 0);
    assert_contains(run_brume(1, "apply in.exr --fog mist -o out.pfm")->err, "out.pfm");
    assert_nothing_changed(files);
}

static void a_full_standard_output_is_a_failed_write(void **state) {
    (void)state;
    if (access("/dev/full", W_OK) != 0)
        skip();
    assert_contains(run_brume_into("/dev/full", 1, "probe --to 1,1,1")->err, "standard output");
}

static void help_has_examples(void **state) {
    (void)state;
    static const char *const commands[] = {"apply", "probe", "plot", "info"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        char arguments[32], example[32];
        snprintf(arguments, sizeof arguments, "%s --help", commands[i]);
        snprintf(example, sizeof example, "\n  brume %s ", commands[i]);
        assert_contains(run_brume(0, "--help")->out, example);
        assert_contains(run_brume(0, arguments)->out, example);
    }
    assert_contains(run_brume(0, "help apply")->out, "--fog.visibility");
    char version[32];
    snprintf(version, sizeof version, "brume %d.%d.%d\n", BRUME_VERSION_MAJOR, BRUME_VERSION_MINOR,
             BRUME_VERSION_PATCH);
    assert_string_equal(run_brume(0, "--version")->out, version);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1),
        cmocka_unit_test(outputs_are_checked_before_inputs),
        cmocka_unit_test(the_picture_may_be_rewritten_in_place),
        cmocka_unit_test(keys_that_are_ignored_get_a_warning),
        cmocka_unit_test_teardown(a_write_that_fails_halfway_keeps_the_old_file, lift_limit),
        cmocka_unit_test(a_full_standard_output_is_a_failed_write),
        cmocka_unit_test(help_has_examples),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
