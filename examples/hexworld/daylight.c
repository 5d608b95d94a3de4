#include "daylight.h"

/* The colours at some heights of the sun, which are the sines of its elevation. */
static const struct key {
    float height;
    double light[3], zenith[3], horizon[3], glow[3];
} KEYS[] = {
    {-0.25f, {0.22, 0.33, 0.6}, {0.005, 0.011, 0.036}, {0.025, 0.05, 0.11}, {0.01, 0.02, 0.04}},
    {-0.1f, {0, 0, 0}, {0.015, 0.028, 0.085}, {0.075, 0.07, 0.15}, {0, 0, 0}},
    {0.0f, {0, 0, 0}, {0.03, 0.06, 0.17}, {0.22, 0.14, 0.21}, {0.7, 0.12, 0.01}},
    {0.08f, {2.4, 0.85, 0.2}, {0.035, 0.1, 0.26}, {0.3, 0.22, 0.25}, {0.6, 0.17, 0}},
    {0.28f, {2.0, 1.15, 0.42}, {0.045, 0.16, 0.42}, {0.33, 0.39, 0.48}, {0.35, 0.17, 0.02}},
    {0.6f, {1.15, 1.02, 0.8}, {0.04, 0.17, 0.58}, {0.32, 0.5, 0.76}, {0.12, 0.11, 0.06}},
};

static vec3 blend(const double a[3], const double b[3], float share) {
    return mix((vec3){(float)a[0], (float)a[1], (float)a[2]},
               (vec3){(float)b[0], (float)b[1], (float)b[2]}, share);
}

daylight daylight_at(float hour) {
    /* The sun rises in the east at 6, and stands 55 degrees up in the south at noon. */
    float turn = (hour - 6) * 15 * DEGREE;
    daylight day = {.to_sun = {cosf(turn), 0.819f * sinf(turn), 0.574f * sinf(turn)}};
    /* The moon takes over at the key that has neither light nor glow. */
    day.to_light = times(day.to_sun, day.to_sun.y < KEYS[1].height ? -1 : 1);

    const struct key *low = KEYS, *last = KEYS + sizeof KEYS / sizeof *KEYS - 1;
    while (low + 1 < last && low[1].height < day.to_sun.y)
        low++;
    float share = smoothstep(low->height, low[1].height, day.to_sun.y);
    day.light = blend(low->light, low[1].light, share);
    day.zenith = blend(low->zenith, low[1].zenith, share);
    day.horizon = blend(low->horizon, low[1].horizon, share);
    day.glow = blend(low->glow, low[1].glow, share);
    day.mist = times(mix(day.horizon, day.zenith, 0.15f), 0.7f + 0.35f * fabsf(day.to_sun.y));
    day.damp = 0.8f + 0.2f * cosf((hour - 4) * 15 * DEGREE);
    day.damp *= 1 - 0.7f * smoothstep(0.3f, 0.7f, day.to_sun.y);
    return day;
}
