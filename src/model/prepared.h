/* A frame's constants. The core works them out once, and back ends only read them. */
#ifndef BRUME_MODEL_PREPARED_H
#define BRUME_MODEL_PREPARED_H

#define ENDLESS 1e30

/* A vector, or red, green and blue. */
STRUCT(triple) {
    float x;
    float y;
    float z;
};

/* A ray's origin and direction are linear in its pixel, counted right and down from the picture's
 * centre. The direction is as long as one unit of view z takes. */
STRUCT(view_constants) {
    triple origin;
    triple origin_dx;
    triple origin_dy;
    triple direction;
    triple direction_dx;
    triple direction_dy;
    float far_z; /* or ENDLESS */
};

/* Turns a raw depth value into view z. Which fields count depends on the kind of depth. */
STRUCT(depth_constants) {
    float scale;
    float raw_at_far;
    float value_at_far; /* of z or of 1 / z, whichever is linear in the raw value */
};

/* Extinction is channel_share * 2^(log_density + log_gradient * y). */
STRUCT(medium_constants) {
    float log_density;
    float log_gradient;
    triple channel_share;
    triple color;    /* of fog */
    triple sun;      /* the unit vector toward it */
    triple rayleigh; /* aerial perspective's light, over its two lobes' shapes */
    triple mie;
};

STRUCT(ramp_constants) {
    float start;
    float end;
    float inverse_span; /* 1 / (end - start), or ENDLESS for a step */
    float density;
    float max_opacity;
    triple color;
};

/* A spot or a point. Its axes are as seen from the lamp, with its roll. */
STRUCT(lamp_constants) {
    triple position;
    triple right;
    triple up;
    triple forward;
    float sine; /* of a spot's half-angle */
    float cosine;
    float versine;          /* 1 - cosine, which keeps its digits in a thin cone */
    float inverse_penumbra; /* over the versine's span from the inner cone; 0 for a hard edge */
    float inner_sine;
    float inner_cosine;
    float radius;      /* 0 for a brightness, which has no falloff */
    float range;       /* or ENDLESS */
    float log_density; /* the medium's, at the lamp */
};

STRUCT(sun_constants) {
    triple toward;
    float path; /* the optical depth toward the sun, over the extinction at a point */
};

#endif
