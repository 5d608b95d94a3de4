#include "skies.h"

#include "truth/vector.h"

brume_sky sky_of_width(int32_t resolution) {
    brume_sky sky = brume_sky_default();
    sky.resolution_source = BRUME_GIVEN;
    sky.resolution = resolution;
    return sky;
}

brume_skybox *baked(const brume_sky *sky, const brume_clouds *clouds) {
    brume_skybox *skybox = NULL;
    assert_int_equal(brume_skybox_create(NULL, &skybox), BRUME_OK);
    assert_int_equal(brume_skybox_bake(skybox, sky, clouds), BRUME_OK);
    return skybox;
}

brume_skybox_info info_of(const brume_skybox *skybox) {
    brume_skybox_info info;
    brume_skybox_describe(skybox, &info, sizeof info);
    return info;
}

uint64_t map_hash(const brume_skybox *skybox) {
    const brume_image *map = brume_skybox_backdrop(skybox).image;
    uint64_t hash = 0;
    for (size_t i = 0; i < map->row_stride * map->height; i++)
        hash = hash * 1099511628211U + ((const unsigned char *)map->planes[0])[i];
    return hash;
}

heading heading_of(double azimuth, double elevation) {
    double a = azimuth * TRUTH_DEGREE, e = elevation * TRUTH_DEGREE;
    return (heading){{cos(e) * sin(a), sin(e), -cos(e) * cos(a)}};
}
