/* Elementary functions in double precision that give the same bits on every processor, which
 * libm's do not. They use only the operations that IEEE 754 defines exactly. */
#ifndef BRUME_CORE_EXACT_H
#define BRUME_CORE_EXACT_H

#define BRM_PI 3.141592653589793
#define BRM_LN_2 0.6931471805599453

double brm_exp(double x);
double brm_log(double x); /* of a positive, finite x */
double brm_log1p(double x);
double brm_sin_degrees(double angle);
double brm_cos_degrees(double angle);
double brm_atan2_degrees(double y, double x); /* of finite values; 0 for two zeros */

#endif
