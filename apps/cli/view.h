/* Geometry of look-at cameras, and of the air that a scene asks for. */
#ifndef BRUME_CLI_VIEW_H
#define BRUME_CLI_VIEW_H

#include "io/image.h"
#include "remarks.h"
#include "scene/scene.h"

typedef struct vec3 {
    double x, y, z;
} vec3;

static inline vec3 vec3_of(const double v[3]) { return (vec3){v[0], v[1], v[2]}; }
static inline double vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline vec3 vec3_step(vec3 start, double distance, vec3 along) {
    return (vec3){start.x + distance * along.x, start.y + distance * along.y,
                  start.z + distance * along.z};
}
void vec3_store(vec3 v, double out[3]);
double vec3_length(vec3 v);
vec3 vec3_unit(vec3 v);

/* Some unit vector at right angles to a unit vector. */
vec3 vec3_across(vec3 v);

/* The camera's target distance, R. */
double view_reach(const brume_camera *camera);

/* The scene's camera covers an image's display window. This one covers its stored pixels. */
brume_camera view_of_image(const scene *world, const io_image *image);

/* The compass direction of the ray through a point of the image, in turns from 0 to 1 as the ring
 * counts them. */
double view_azimuth(const brume_camera *camera, const io_image *image, double x, double y);

/* Whether the scene has a medium or a ramp, and whether that air depends on R. */
bool view_has_air(const scene *world);
bool view_needs_reach(const scene *world);

/* For commands with no depth to measure: says so when R counts and falls back to 1. */
void view_remark_on_reach(const scene *world, remark *assumed);

/* Warns of ramp keys that were given, but that its curve does not read. */
void view_warn_of_idle_keys(const scene *world, remark *warning);

#endif
