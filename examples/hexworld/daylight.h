/* The sun, the moon and the sky's colours at each hour. All light is linear. */
#ifndef HEXWORLD_DAYLIGHT_H
#define HEXWORLD_DAYLIGHT_H

#include "maths.h"

#define SECONDS_PER_HOUR 15.0f

typedef struct daylight {
    vec3 to_sun;
    vec3 to_light; /* the sun by day, and by night the moon, which is opposite */
    vec3 light;    /* what a white surface that faces it shows */
    vec3 zenith, horizon;
    vec3 glow;  /* the sky's extra light on the sun's or the moon's side */
    vec3 mist;  /* the colour of mist that is lit by the sky alone */
    float damp; /* 1 at dawn, and less once the sun has dried the air */
} daylight;

daylight daylight_at(float hour);

#endif
