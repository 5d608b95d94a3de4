#include "scene/render/lighting.h"

render_ray render_ray_to_light(const brume_light *light, vec3 point) {
    if (light->type == BRUME_LIGHT_SUN)
        return (render_ray){point, vec3_times(-1, vec3_unit(vec3_of(light->direction))), INFINITY};
    /* It stops just short, for a lamp that is set into a ceiling. */
    return (render_ray){point, vec3_between(point, vec3_of(light->position)), 1 - 1e-5};
}

/* Light that is even on every side hides all form. This is a dome, brightest overhead and a little
 * brighter on one side, so that two walls differ. A surface shows 0.7 plus its normal along this.
 */
static vec3 dome_axis(const brume_camera *camera) {
    return vec3_from_y_up((vec3){0.05, 0.3, 0.14}, vec3_unit(vec3_of(camera->world_up)));
}

/* Adds one light's irradiance over pi to a packet of surfaces. */
static void add_light(const render_geometry *geometry, const render_light *source,
                      const render_surface *surfaces, const float *irradiance, float (*sums)[3]) {
    const brume_light *light = &source->light;
    bool is_sun = light->type == BRUME_LIGHT_SUN;
    render_ray rays[RENDER_PACKET], shared = render_ray_to_light(light, geometry->origin);
    float shares[RENDER_PACKET] = {0};
    for (size_t i = 0; i < RENDER_PACKET; i++) {
        const render_surface *surface = &surfaces[i];
        rays[i] = shared;
        if (surface->takes_light && !render_is_black(irradiance + 3 * i)) {
            rays[i].origin = surface->lift_off;
            vec3 toward = shared.direction;
            if (!is_sun) {
                rays[i] = render_ray_to_light(light, surface->lift_off);
                toward = vec3_unit(vec3_between(surface->position, vec3_of(light->position)));
            }
            double cosine = vec3_dot(surface->normal, toward);
            shares[i] = cosine > 0 ? (float)(cosine / SCENE_PI) : 0;
        }
        if (shares[i] == 0)
            rays[i].reach = 0;
    }
    bool is_blocked[RENDER_PACKET] = {false};
    if (source->casts_shadows)
        render_occlude(geometry, RENDER_CASTERS, rays, is_blocked);
    for (size_t i = 0; i < RENDER_PACKET; i++)
        for (size_t c = 0; !is_blocked[i] && c < 3; c++)
            sums[i][c] += shares[i] * irradiance[3 * i + c];
}

void render_light_surfaces(const render_description *description, const render_geometry *geometry,
                           const brume_context *air, const render_surface *surfaces, size_t count,
                           float (*colors)[3]) {
    double points[RENDER_BATCH][3];
    float irradiance[3 * RENDER_BATCH];
    vec3 dome = dome_axis(&description->view.camera);
    bool any_takes_light = false;
    for (size_t i = 0; i < count; i++) {
        const render_surface *surface = &surfaces[i];
        double share = surface->takes_light ? 0.7 + vec3_dot(surface->normal, dome) : 0;
        for (size_t c = 0; c < 3; c++)
            colors[i][c] = (float)(share * description->ambient[c]);
        vec3_store(surface->takes_light ? surface->position : geometry->origin, points[i]);
        any_takes_light = any_takes_light || surface->takes_light;
    }
    brume_batch batch = brume_irradiance_batch(count);
    for (uint32_t light = 0; any_takes_light && light < description->light_count; light++) {
        if (brume_query_irradiance(air, &batch, light, points[0], irradiance) != BRUME_OK)
            continue;
        for (size_t i = 0; i < count; i += RENDER_PACKET)
            add_light(geometry, &description->lights[light], surfaces + i, irradiance + 3 * i,
                      colors + i);
    }
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            colors[i][c] =
                colors[i][c] * surfaces[i].paint.albedo[c] + surfaces[i].paint.emission[c];
}
