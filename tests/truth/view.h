/* A camera as plain geometry, and the matrices and depth values that a host would make from it. */
#ifndef BRUME_TRUTH_VIEW_H
#define BRUME_TRUTH_VIEW_H

#include "truth/vector.h"

#include <stdbool.h>

typedef struct truth_view {
    vec3 eye, right, up, forward; /* unit axes at right angles, of either handedness */
    bool orthographic;
    /* The picture along `right` and `up`: slopes, or world units when orthographic. */
    double centre[2], half_size[2];
    double near_plane, far_plane; /* the far plane of a perspective view may be infinite */
} truth_view;

typedef struct truth_convention {
    bool left_handed; /* view space looks along +z, as in Direct3D */
    bool signed_clip; /* clip depth runs from -1 to 1, as in OpenGL */
    bool reversed;    /* the near plane has the greatest depth */
} truth_convention;

typedef struct truth_ray {
    vec3 origin, direction; /* the direction is a unit vector */
    double length;          /* may be infinite */
    bool ends_on_background;
} truth_ray;

/* A right-handed, centred perspective view with planes at 0.1 and infinity. fov is vertical. */
truth_view truth_look_at(vec3 eye, vec3 target, vec3 up, double fov_degrees, double aspect);

/* Both keep the translation in elements 12 to 14. */
void truth_view_matrix(const truth_view *view, truth_convention convention, double matrix[16]);
void truth_projection(const truth_view *view, truth_convention convention, double matrix[16]);

/* A depth buffer's value, 0 on the near plane and 1 on the far one, and its inverse. */
double truth_device_depth(const truth_view *view, double z);
double truth_device_z(const truth_view *view, double depth);

/* The ray through (u, v), both 0 to 1 from the top left, to view depth z or the far plane. */
truth_ray truth_view_ray(const truth_view *view, double u, double v, double z);

#endif
