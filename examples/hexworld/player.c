#include "player.h"

#include "land.h"

#include <SDL.h>

static float eye_level(vec3 place) { return cell_under(place).top.y + 3.5f; }

player player_at(float x, float z, float heading, float pitch) {
    return (player){{x, eye_level((vec3){x, 0, z}), z}, heading, fminf(fmaxf(pitch, -85), 85)};
}

static float held(SDL_Scancode key) { return SDL_GetKeyboardState(NULL)[key] ? 1 : 0; }

void move_player(player *p, float seconds) {
    int right, down;
    SDL_GetRelativeMouseState(&right, &down);
    if (SDL_GetRelativeMouseMode()) {
        p->heading += 0.12f * (float)right;
        p->pitch = fminf(fmaxf(p->pitch - 0.12f * (float)down, -85), 85);
    }
    vec3 ahead = times(compass(p->heading), held(SDL_SCANCODE_W) - held(SDL_SCANCODE_S));
    vec3 aside = times(compass(p->heading + 90), held(SDL_SCANCODE_D) - held(SDL_SCANCODE_A));
    float speed = 9 + 21 * held(SDL_SCANCODE_LSHIFT);
    p->eye = plus(p->eye, times(plus(ahead, aside), speed * seconds));

    /* Glide over the steps, but never into a cliff. */
    float level = eye_level(p->eye);
    p->eye.y = fmaxf(level + (p->eye.y - level) * expf(-8 * seconds), level - 3);
}

vec3 line_of_sight(const player *p) {
    return raised(times(compass(p->heading), cosf(p->pitch * DEGREE)), sinf(p->pitch * DEGREE));
}
