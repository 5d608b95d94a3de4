#include "shaders.h"

#define GLSL(...) #__VA_ARGS__

// clang-format off
static const char COMMON[] = "#version 330 core\n" GLSL(
    uniform mat4 to_clip, to_shadow[2];
    uniform vec3 eye, to_sun, to_light, light, zenith, horizon, glow;
    uniform float edge, seconds;

    float hash(vec2 p) {
        uvec2 bits = uvec2(ivec2(floor(p))) * uvec2(0x2C1B3C6Du, 0x297A2D39u);
        uint h = bits.x ^ bits.y;
        h = (h ^ h >> 15) * 0x846CA68Bu;
        return float((h ^ h >> 13) * 0x7FEB352Du) / 4294967296.0;
    }

    float noise(vec2 p) {
        vec2 t = smoothstep(0.0, 1.0, fract(p));
        p = floor(p);
        return mix(mix(hash(p), hash(p + vec2(1, 0)), t.x),
                   mix(hash(p + vec2(0, 1)), hash(p + 1.0), t.x), t.y);
    }

    vec3 clear_sky(vec3 ray) {
        float low = exp(-4.0 * max(ray.y, 0.0)), facing = 0.5 + 0.5 * dot(ray, to_light);
        return mix(zenith, horizon, low) + glow * (low * pow(facing, 4.0) + pow(facing, 60.0));
    }
);

/* One triangle that covers the picture. */
static const char COVER_VERTEX[] = GLSL(
    out vec3 sight;
    void main() {
        gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
        sight = inverse(mat3(to_clip[0].xyw, to_clip[1].xyw, to_clip[2].xyw)) * gl_Position.xyw;
    }
);

/* A chunk beyond the edge is hidden, but its shadow could reach into view. So the land that casts
 * shadows sinks into the sea as it nears the edge, and is cut off there. */
static const char CASTERS_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    void main() {
        float outward = distance(position.xz, eye.xz) / edge;
        float height = mix(position.y, -1.0, smoothstep(0.8, 1.0, outward));
        gl_Position = to_clip * vec4(position.x, height, position.z, 1);
        gl_ClipDistance[0] = 1.0 - outward;
    }
);

static const char SKY_FRAGMENT[] = GLSL(
    in vec3 sight;
    out vec4 pixel;

    float stars(vec3 ray) {
        vec2 p = 90.0 * ray.xz / (1.0 + abs(ray.y));
        vec2 star = 0.2 + 0.6 * vec2(hash(p + 300.0), hash(p + 700.0));
        return pow(hash(p), 24.0) * (1.0 - smoothstep(0.0, 0.17, distance(fract(p), star)));
    }

    float clouds(vec2 p) {
        float sum = 0.0;
        for (float weight = 0.5; weight > 0.02; weight *= 0.5) {
            sum += weight * noise(p);
            p = mat2(1.7, 1.2, -1.2, 1.7) * p + 5.0;
        }
        return sum;
    }

    void main() {
        vec3 ray = normalize(sight), color = clear_sky(ray);
        float night = 1.0 - smoothstep(-0.2, 0.0, to_sun.y), high = smoothstep(0.04, 0.35, ray.y);
        float off = distance(ray, to_light);
        color += night * high * stars(ray);
        color += light * (3.0 - 3.0 * smoothstep(0.018, 0.023, off) + 0.5 * exp(-22.0 * off));

        vec2 p = 1.6 * ray.xz / (abs(ray.y) + 0.15) + 0.01 * seconds;
        float cloud = clouds(p), lit = 0.5 + 3.0 * (cloud - clouds(p + 0.15 * to_light.xz));
        vec3 white = 0.6 * horizon + 0.3 * zenith +
                     light * clamp(lit, 0.0, 1.0) * (0.1 + 0.45 * (1.0 - night) + 0.4 * exp(-3.0 * off));
        pixel = vec4(mix(color, white, 0.9 * high * smoothstep(0.52, 0.72, cloud)), 1);
    }
);

static const char LAND_VERTEX[] = GLSL(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 face_normal;
    layout(location = 2) in vec3 color;
    layout(location = 3) in vec2 rim_and_gloss;
    out vec3 place, albedo;
    flat out vec3 normal;
    out vec2 finish;
    void main() {
        place = position;
        normal = face_normal;
        albedo = color;
        finish = rim_and_gloss;
        gl_Position = to_clip * vec4(position, 1);
    }
);

static const char LAND_FRAGMENT[] = GLSL(
    uniform sampler2DShadow near_shadows, far_shadows;
    in vec3 place, albedo;
    flat in vec3 normal;
    in vec2 finish;
    out vec4 pixel;

    float filtered(sampler2DShadow map, vec3 p) {
        p = 0.5 + 0.5 * p;
        return 0.25 * (textureOffset(map, p, ivec2(-1, 0)) + textureOffset(map, p, ivec2(1, 0)) +
                       textureOffset(map, p, ivec2(0, -1)) + textureOffset(map, p, ivec2(0, 1)));
    }

    /* The bias is here and not in the maps, which the air wants as they are. */
    float sunlit() {
        vec3 p = (to_shadow[0] * vec4(place + 0.08 * normal, 1)).xyz;
        if (max(abs(p.x), abs(p.y)) < 0.99)
            return filtered(near_shadows, p);
        return filtered(far_shadows, (to_shadow[1] * vec4(place + 0.28 * normal, 1)).xyz);
    }

    vec3 water(vec3 body, vec3 sunlight) {
        vec2 p = place.xz * 3.0;
        vec2 slope = vec2(noise(p + seconds), noise(p.yx + 40.0 - seconds)) - 0.5;
        vec3 ray = reflect(normalize(place - eye), normalize(vec3(slope.x, 12, slope.y)));
        vec3 mirrored = clear_sky(ray) + 8.0 * sunlight * pow(max(dot(ray, to_light), 0.0), 900.0);
        return mix(body, mirrored, 0.03 + 0.8 * pow(1.0 - abs(ray.y), 5.0));
    }

    void main() {
        vec3 sunlight = light * sunlit();
        vec3 skylight = mix(0.35 * horizon, 0.6 * (zenith + horizon), 0.5 + 0.5 * normal.y) +
                        0.04 * light + 0.14 * glow * (1.0 + dot(normal, to_light));
        float bevel = smoothstep(0.91 - fwidth(finish.x), 0.93 + fwidth(finish.x), finish.x);
        vec3 color = albedo * (1.0 + 0.22 * bevel) *
                     (skylight + sunlight * max(dot(normal, to_light), 0.0));
        pixel = vec4(finish.y > 0.5 ? water(color, sunlight) : color, 1);
    }
);

/* Tone mapping (Narkowicz's fit to ACES), the display's gamma, and a dither against banding. */
static const char FILM_FRAGMENT[] = GLSL(
    uniform sampler2D picture;
    out vec4 pixel;
    void main() {
        vec3 c = 0.8 * texelFetch(picture, ivec2(gl_FragCoord.xy), 0).rgb;
        c = c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14);
        pixel = vec4(pow(c, vec3(1.0 / 2.2)) + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1);
    }
);
// clang-format on

static const char *const SOURCES[SHADER_COUNT][2] = {
    [SHADER_CASTERS] = {CASTERS_VERTEX, "void main() {}"},
    [SHADER_SKY] = {COVER_VERTEX, SKY_FRAGMENT},
    [SHADER_LAND] = {LAND_VERTEX, LAND_FRAGMENT},
    [SHADER_FILM] = {COVER_VERTEX, FILM_FRAGMENT}};

GLuint build_shader(shader which) {
    GLuint program = glCreateProgram();
    char logs[3][512];
    for (int i = 0; i < 2; i++) {
        GLuint stage = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(stage, 2, (const char *[]){COMMON, SOURCES[which][i]}, NULL);
        glCompileShader(stage);
        glGetShaderInfoLog(stage, sizeof *logs, NULL, logs[i]);
        glAttachShader(program, stage);
        glDeleteShader(stage);
    }
    GLint is_linked;
    glLinkProgram(program);
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (is_linked)
        return program;
    glGetProgramInfoLog(program, sizeof *logs, NULL, logs[2]);
    SDL_SetError("%s%s%s", logs[0], logs[1], logs[2]);
    return 0;
}
