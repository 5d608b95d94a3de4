/* The three coordinate systems of LM-63. Seen from the lamp, along its direction:
 *   C: the vertical angle leaves the axis, and the horizontal one turns anticlockwise from right;
 *   B: the vertical angle tips a plane upward, and the horizontal one goes right within it;
 *   A: the horizontal angle swings a plane to the right, and the vertical one goes up within it. */
#include "core/ies_web.h"

#include "core/exact.h"

#include <math.h>

typedef struct span {
    uint32_t low, high;
    double share; /* of `high` */
} span;

brm_turn brm_turn_of(double degrees) {
    return (brm_turn){degrees, brm_sin_degrees(degrees), brm_cos_degrees(degrees)};
}

static double last_of(const brm_angles *angles) { return angles->at[angles->count - 1]; }

/* False outside the list, by more than rounding. */
static bool locate(const brm_angles *angles, double angle, span *found) {
    if (angle < angles->at[0] - 1e-9 || angle > last_of(angles) + 1e-9)
        return false;
    uint32_t low = 0, high = angles->count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(angles->at[middle] <= angle ? &low : &high) = middle;
    }
    double width = angles->at[high] - angles->at[low], past = angle - angles->at[low];
    *found = (span){low, high, past <= 0 ? 0 : past / fmax(width, past)};
    return true;
}

/* A quarter or a half of the circle is mirrored into the rest; more than a half closes on itself.
 */
static span locate_round(const brm_angles *angles, double angle) {
    double first = angles->at[0], width = last_of(angles) - first;
    span found = {0};
    if (width == 0)
        return found;
    double past = remainder(angle - first, width > 180 ? 360 : 2 * width);
    if (past < 0)
        past = width > 180 ? past + 360 : -past;
    if (!locate(angles, first + past, &found))
        found = (span){angles->count - 1, 0, (past - width) / (360 - width)};
    return found;
}

/* In types A and B, a list that starts at 0 is half of a symmetric beam. */
static bool locate_across(const brm_angles *angles, double angle, span *found) {
    return locate(angles, angles->at[0] == 0 ? fabs(angle) : angle, found);
}

static double blend(const brm_web *web, span vertical, span horizontal) {
    const double *a = web->values + (size_t)horizontal.low * web->vertical.count;
    const double *b = web->values + (size_t)horizontal.high * web->vertical.count;
    double in_a = a[vertical.low] + (a[vertical.high] - a[vertical.low]) * vertical.share;
    double in_b = b[vertical.low] + (b[vertical.high] - b[vertical.low]) * vertical.share;
    return in_a + (in_b - in_a) * horizontal.share;
}

static double elevation(double height, double a, double b) {
    return brm_atan2_degrees(height, sqrt(a * a + b * b));
}

double brm_web_toward(const brm_web *web, brm_turn polar, brm_turn azimuth) {
    span vertical, horizontal;
    if (web->type == BRUME_IES_C)
        return locate(&web->vertical, polar.degrees, &vertical)
                   ? blend(web, vertical, locate_round(&web->horizontal, azimuth.degrees))
                   : 0;
    double right = polar.sine * azimuth.cosine, up = polar.sine * azimuth.sine;
    double ahead = polar.cosine;
    bool is_b = web->type == BRUME_IES_B;
    const brm_angles *planes = is_b ? &web->vertical : &web->horizontal;
    if (ahead < 0 && planes->at[0] >= -90 && last_of(planes) <= 90)
        return 0; /* half of the table, without its arctangents */
    double v = is_b ? brm_atan2_degrees(up, ahead) : elevation(up, right, ahead);
    double h = is_b ? elevation(right, up, ahead) : brm_atan2_degrees(right, ahead);
    bool is_measured = locate_across(&web->vertical, v, &vertical) &&
                       locate_across(&web->horizontal, h, &horizontal);
    return is_measured ? blend(web, vertical, horizontal) : 0;
}

brm_aim brm_web_aim(const brm_web *web, double vertical, double horizontal) {
    if (web->type == BRUME_IES_C)
        return (brm_aim){vertical, remainder(horizontal, 360)};
    brm_turn v = brm_turn_of(vertical), h = brm_turn_of(horizontal);
    bool is_b = web->type == BRUME_IES_B;
    double right = h.sine * (is_b ? 1 : v.cosine), up = v.sine * (is_b ? h.cosine : 1);
    return (brm_aim){90 - elevation(v.cosine * h.cosine, right, up), brm_atan2_degrees(up, right)};
}
