/* info, on models and IES profiles. */
#include "program.h"

#include <jansson.h>

static void profile_gives_its_type_and_peak(void **state) {
    (void)state;
    write_text("lamp.IES", "TILT=NONE\n1 -1 1.5 2 1 1 2 0 0 0\n1 1 9\n0 90\n0\n823 0\n");
    assert_contains(run_brume(0, "info lamp.IES")->out, "type      C\npeak      1234.5 cd");
    json_t *root = json_loads(run_brume(0, "info lamp.IES --json")->out, 0, NULL);
    assert_string_equal(json_string_value(json_object_get(root, "type")), "C");
    assert_near(json_number_value(json_object_get(root, "peak_candela")), 1234.5, 0);
    json_decref(root);
    write_text("bad.ies", "TILT=NONE\n1 -1 one\n");
    assert_contains(run_brume(1, "info bad.ies")->err, "bad.ies: line 2");
}

static void model_gives_its_bounds_and_what_is_missing(void **state) {
    (void)state;
    write_text("set.obj", "mtllib gone.mtl\nv 0 0 -1\nv 2 0 0\nv 2 3 0\nv 0 3 -1\nf 1 2 3 4\n");
    const outcome *result = run_brume(0, "info set.obj");
    assert_contains(result->out, "triangles 2\n");
    assert_contains(result->out, "bounds    0,0,-1 to 2,3,0\n");
    assert_contains(result->err, "gone.mtl");
    assert_contains(run_brume(1, "info none.glb")->err, "none.glb: cannot read");
}

static void model_lists_cameras_and_lights(void **state) {
    (void)state;
    write_text("rig.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{"
               "\"name\":\"%s\",\"translation\":[1,2,3],\"camera\":0,\"extensions\":{"
               "\"KHR_lights_punctual\":{\"light\":0}}}],\"cameras\":[{\"type\":\"perspective\","
               "\"perspective\":{\"yfov\":1,\"znear\":0.1}}],\"extensions\":{"
               "\"KHR_lights_punctual\":{\"lights\":[{\"type\":\"point\",\"intensity\":40}]}}}");
    const outcome *result = run_brume(0, "info rig.gltf");
    assert_contains(result->out, "camera    fov 57.296 at 1,2,3 along 0,0,-1 (%s)\n");
    assert_contains(result->out, "light     point of 40 cd at 1,2,3");
    json_t *root = json_loads(run_brume(0, "info rig.gltf --json")->out, 0, NULL);
    double fov = 0, intensity = 0;
    assert_int_equal(json_unpack(root, "{sn s[{sF sn}] s[{sF sn}]}", "bounds", "cameras", "fov",
                                 &fov, "far", "lights", "intensity", &intensity, "cone"),
                     0);
    assert_near(fov, 57.29578, 1e-5);
    assert_near(intensity, 40, 0);
    json_decref(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(profile_gives_its_type_and_peak),
        cmocka_unit_test(model_gives_its_bounds_and_what_is_missing),
        cmocka_unit_test(model_lists_cameras_and_lights),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
