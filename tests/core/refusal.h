/* A refused call returns a status, names its cause and leaves the frame as it was. */
#ifndef BRUME_TESTS_REFUSAL_H
#define BRUME_TESTS_REFUSAL_H

#include "rig.h"

static const double origin[3] = {0, 0, 0}, east[3] = {1, 0, 0};

static inline void begin_known_frame(brume_context *air) {
    begin_fog(air, NULL, white_fog(1, 0));
    assert_ok(air, brume_prepare(air));
}

/* The frame must still be the known one, and still prepared. */
#define assert_refused(air, call, status, cause)                                                   \
    do {                                                                                           \
        brume_sample kept;                                                                         \
        assert_int_equal(call, status);                                                            \
        assert_contains(brume_message(air), cause);                                                \
        assert_int_equal(brume_query(air, origin, east, &kept), BRUME_OK);                         \
        assert_white_fog(kept, exp(-1));                                                           \
    } while (0)

/* Changes one field of a copy of `good`, which `call` knows as `bad`. */
#define assert_field_refused(air, type, good, change, call, cause)                                 \
    do {                                                                                           \
        type bad = good;                                                                           \
        bad.change;                                                                                \
        assert_refused(air, call, BRUME_ERROR_INVALID, cause);                                     \
    } while (0)

#endif
