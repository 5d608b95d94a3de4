#include "core/exact.h"

#include <brume/brume.h>
#include <math.h>
#include <stdbool.h>

double brm_exp(double x) {
    if (isnan(x))
        return x;
    double bounded = fmax(-750, fmin(x, 750)), n = floor(bounded / BRM_LN_2 + 0.5);
    double rest = bounded - n * BRM_LN_2, sum = 1;
    for (int k = 14; k > 0; k--)
        sum = 1 + sum * rest / k;
    return ldexp(sum, (int)n);
}

/* log((1 + s) / (1 - s)), for s up to 0.18. */
static double twice_artanh(double s) {
    double sum = 0;
    for (int k = 23; k > 0; k -= 2)
        sum = sum * s * s + 1.0 / k;
    return 2 * s * sum;
}

double brm_log(double x) {
    int exponent;
    frexp(x * sqrt(0.5), &exponent);
    double mantissa = ldexp(x, -exponent);
    return twice_artanh((mantissa - 1) / (mantissa + 1)) + exponent * BRM_LN_2;
}

double brm_log1p(double x) { return fabs(x) < 0.25 ? twice_artanh(x / (2 + x)) : brm_log(1 + x); }

double brm_sin_degrees(double angle) {
    double folded = remainder(angle, 360);
    if (fabs(folded) > 90)
        folded = copysign(180, folded) - folded;
    double x = folded * (BRM_PI / 180), sum = 1;
    for (int k = 22; k > 0; k -= 2)
        sum = 1 - sum * x * x / (k * (k + 1));
    return x * sum;
}

double brm_cos_degrees(double angle) { return brm_sin_degrees(90 - fabs(remainder(angle, 360))); }

double brm_atan2_degrees(double y, double x) {
    bool is_steep = fabs(y) > fabs(x);
    double low = fabs(is_steep ? x : y), high = fabs(is_steep ? y : x);
    if (high == 0)
        return 0;
    /* Turning back by 30 degrees leaves a tangent below 0.27, whose series is short. */
    double t = low / high, base = t > 2 - sqrt(3) ? 30 : 0, sum = 0;
    if (base > 0)
        t = (t * sqrt(3) - 1) / (t + sqrt(3));
    static const double inverse_odd[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9,
                                         1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19,
                                         1.0 / 21, 1.0 / 23, 1.0 / 25};
    for (int k = 12; k >= 0; k--)
        sum = inverse_odd[k] - sum * (t * t);
    double angle = base + t * sum * (180 / BRM_PI);
    angle = is_steep ? 90 - angle : angle;
    return copysign(x < 0 ? 180 - angle : angle, y);
}

static double power(double x, double exponent) {
    return isinf(x) ? x : brm_exp(exponent * brm_log(x));
}

double brume_srgb_to_linear(double encoded) {
    return encoded > 0.04045 ? power((encoded + 0.055) / 1.055, 2.4) : encoded / 12.92;
}

double brume_linear_to_srgb(double linear) {
    return linear > 0.0031308 ? 1 + 1.055 * (power(linear, 1 / 2.4) - 1) : linear * 12.92;
}
