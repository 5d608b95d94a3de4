/* The C API on the states of Wine's conformance tests. */
#include "conformance.h"

static uint32_t draw_in_c(const brume_d3d9_state *fog, brume_d3d9_vertex vertex, float z, float w,
                          uint32_t surface, float *factor) {
    *factor = pixel_factor(fog, z, w, vertex_factor(fog, vertex));
    return blended(fog, *factor, surface);
}

static void every_row_matches(void **unused) {
    (void)unused;
    check_every_row(draw_in_c);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_row_matches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
