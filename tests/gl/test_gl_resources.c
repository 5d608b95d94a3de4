/* An engine's resources as they are: arrays, cube maps, multisampled depth and viewports. */
#include "core/engine_views.h"
#include "core/exam.h"
#include "core/scenes.h"
#include "gl_rig.h"

#include <stdlib.h>

static void apply_on_device(brume_context *air, const brume_image *color,
                            const brume_depth *depth) {
    gl_apply_to(air, color, depth, color);
}

/* Moves all of the stage's maps into one texture. */
static void expect_layered_maps(stage *set, brume_gpu_shape shape, uint32_t first_layer) {
    stage_shoot(set, 96, 54);
    stage_begin(set);
    float *want = stage_picture(set, 0);
    const uint32_t side = set->maps[0].side;
    const headless_form form = {BRUME_FLOAT32, true,  side,
                                side,          shape, first_layer + set->map_count};
    const uint64_t texture = headless_calls.create(&form);
    for (uint32_t i = 0; i < set->map_count; i++) {
        headless_calls.write(texture, &form, first_layer + i, 0, side, set->maps[i].depth);
        set->map_depths[i].values = NULL;
        set->map_depths[i].texture = headless_calls.layer(texture, &form, first_layer + i);
    }
    stage_begin(set);
    float *got = gl_stage_picture(set, 0);
    assert_near(codes_between(got, want, (size_t)set->width * set->height, 3), 0, 1);
    headless_delete(texture);
    free(want);
    free(got);
}

static void cascades_in_an_array(void **state) {
    stage *set = *state;
    set_slits(set);
    stage_sun_map(set, vec3_of(-6, 0, -8), vec3_of(6, 6.3, 1), 128);
    stage_sun_map(set, vec3_of(-19, 0, -24.5), vec3_of(19, 6.3, 1), 128);
    expect_layered_maps(set, BRUME_GPU_ARRAY, 1);
}

static void a_cube_map_and_an_array_of_them(void **state) {
    lantern(*state, 0, 256);
    expect_layered_maps(*state, BRUME_GPU_CUBE, 0);
    if (device.gl && device_version != 45)
        return;
    lantern(*state, 0, 256);
    expect_layered_maps(*state, BRUME_GPU_CUBE_ARRAY, 6);
}

enum { SIDE = 4 };

/* Two eyes in the layers of one array, each fogged in place through its own depth. */
static void stereo_in_layers(void **state) {
    float rgba[SIDE * SIDE * 4], z[SIDE * SIDE];
    const headless_form colors = {BRUME_FLOAT32, false, SIDE, SIDE, BRUME_GPU_ARRAY, 2},
                        depths = {BRUME_FLOAT32, true, SIDE, SIDE, BRUME_GPU_ARRAY, 2};
    const uint64_t textures[] = {headless_calls.create(&colors), headless_calls.create(&depths)};
    brume_image color = brume_image_of(NULL, SIDE, SIDE, BRUME_FLOAT32, BRUME_RGBA);
    brume_depth depth = brume_depth_of(NULL, SIDE, SIDE, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    begin_fog(*state, NULL, white_fog(0.1, 0));
    for (uint32_t eye = 0; eye < 2; eye++) {
        fill_floats(rgba, COUNT(rgba), 0.25F * (float)eye);
        fill_floats(z, COUNT(z), 5.0F * (float)(1 + eye));
        headless_calls.write(textures[0], &colors, eye, 0, SIDE, rgba);
        headless_calls.write(textures[1], &depths, eye, 0, SIDE, z);
        color.texture = headless_calls.layer(textures[0], &colors, eye);
        depth.texture = headless_calls.layer(textures[1], &depths, eye);
        assert_true(headless_calls.apply(&device, *state, &color, &depth, &color));
    }
    for (uint32_t eye = 0; eye < 2; eye++) {
        headless_calls.read(headless_calls.layer(textures[0], &colors, eye), &colors, 0, SIDE,
                            rgba);
        assert_grey(rgba + 20, 1 - (1 - 0.25 * eye) * exp(-0.5 * (1 + eye)));
    }
    headless_delete(textures[0]);
    headless_delete(textures[1]);
}

/* The third sample holds `value`, and the others are nearer. */
static uint64_t gl_samples(float value) {
    GLuint texture, framebuffer, vertex_array;
    GL(GENTEXTURES, GenTextures)(1, &texture);
    GL(BINDTEXTURE, BindTexture)(GL_TEXTURE_2D_MULTISAMPLE, texture);
    GL(TEXIMAGE2DMULTISAMPLE, TexImage2DMultisample)
    (GL_TEXTURE_2D_MULTISAMPLE, 4, GL_DEPTH_COMPONENT32F, SIDE, SIDE, GL_TRUE);
    GL(GENFRAMEBUFFERS, GenFramebuffers)(1, &framebuffer);
    GL(BINDFRAMEBUFFER, BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GL(FRAMEBUFFERTEXTURE, FramebufferTexture)(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture, 0);
    GL(CLEARBUFFERFV, ClearBufferfv)(GL_DEPTH, 0, &(GLfloat){value / 2});
    GL(GENVERTEXARRAYS, GenVertexArrays)(1, &vertex_array);
    GL(BINDVERTEXARRAY, BindVertexArray)(vertex_array);
    GL(USEPROGRAM, UseProgram)(gl_program(gl_cover_text, "void main() {}"));
    GL(VIEWPORT, Viewport)(0, 0, SIDE, SIDE);
    GL(DEPTHRANGE, DepthRange)(value, value);
    GL(DEPTHFUNC, DepthFunc)(GL_ALWAYS);
    GL(SAMPLEMASKI, SampleMaski)(0, 1 << 2);
    GL(ENABLE, Enable)(GL_DEPTH_TEST);
    GL(ENABLE, Enable)(GL_SAMPLE_MASK);
    GL(DRAWARRAYS, DrawArrays)(GL_TRIANGLES, 0, 3);
    return brume_gl_layer(GL_TEXTURE_2D_MULTISAMPLE, texture, 0);
}

static uint64_t vulkan_samples(float value) {
    const uint64_t handle = headless_vk_create(
        (VkImageCreateInfo){.imageType = VK_IMAGE_TYPE_2D,
                            .format = VK_FORMAT_D32_SFLOAT,
                            .extent = {SIDE, SIDE, 1},
                            .arrayLayers = 1,
                            .samples = VK_SAMPLE_COUNT_4_BIT,
                            .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT});
    const VkImageSubresourceRange whole = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
    VK(CmdClearDepthStencilImage)
    (headless_vk_begin(), headless_vk_texture(handle).image, HEADLESS_LAYOUT,
     &(VkClearDepthStencilValue){value, 0}, 1, &whole);
    headless_vk_submit();
    return handle;
}

static void multisampled_depth_gives_its_farthest_sample(void **state) {
    if (device_is_es)
        skip(); /* ES 3.0 has no such texture */
    float rgba[SIDE * SIDE * 4] = {0};
    const brume_image black = brume_image_of(rgba, SIDE, SIDE, BRUME_FLOAT32, BRUME_RGBA),
                      color = headless_upload(&black);
    brume_depth depth = brume_depth_of(NULL, SIDE, SIDE, BRUME_FLOAT32);
    depth.kind = BRUME_DEPTH_RANGE;
    depth.scale = 10;
    depth.texture = device.gl ? gl_samples(0.5F) : vulkan_samples(0.5F);
    begin_fog(*state, NULL, white_fog(0.1, 0));
    if (!headless_calls.apply(&device, *state, &color, &depth, &color))
        fail_msg("%s", device.message);
    headless_download(color.texture, &black);
    assert_grey(rgba + 20, 1 - exp(-0.5));
}

int main(int argc, char **argv) {
    apply_in_place = apply_on_device;
    const struct CMUnitTest tests[] = {STAGE_TEST(cascades_in_an_array),
                                       STAGE_TEST(a_cube_map_and_an_array_of_them),
                                       AIR_TEST(stereo_in_layers),
                                       STAGE_TEST(a_viewport_is_a_picture_of_its_own),
                                       AIR_TEST(multisampled_depth_gives_its_farthest_sample),
                                       STAGE_TEST(jittered_and_off_axis_views_see_the_same_air),
                                       STAGE_TEST(an_oblique_near_plane_is_read),
                                       STAGE_TEST(a_lower_resolution_keeps_silhouettes),
                                       STAGE_TEST(a_lower_resolution_leaves_no_specks),
                                       STAGE_TEST(lit_smoke_keeps_to_its_viewport)};
    /* The last four test only shaders, which the paths share. A pattern picks from all on any. */
    return run_on_gl(argc, argv, tests,
                     COUNT(tests) - (argc == 2 && strcmp(argv[1], "vulkan") != 0 ? 4 : 0));
}
