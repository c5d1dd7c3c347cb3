// Prepended to every surface's fragment shader. It holds the shared uniforms, noise, a warm sun, a
// cool sky, shadows, haze and tone mapping. Lengths are in metres, and colours are linear unless
// they are said to be sRGB.

uniform vec3 eye;
// The ray through the middle of the viewport, and what its right and top edges add to that.
uniform vec3 ray_forward;
uniform vec3 ray_right;
uniform vec3 ray_up;

// See `Daylight` in daylight.rs.
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 haze;
uniform vec3 zenith;
uniform float night;
// The distance at which haze hides a little over half of a surface.
uniform float haze_distance;

uniform sampler2D shadow_map;
uniform mat4 shadow_from_world;
// The width of one of the shadow map's texels.
uniform float shadow_texel;

uniform vec2 world_size;
uniform float sea_level;
// 1 if the sea reaches the horizon, and 0 if the world is drawn as a block with vertical sides.
uniform float is_island;
uniform sampler2D ground_heights;
// The ground's baked lighting. RG is the normal's X and Z. B and A are the fractions of sunlight
// and of skylight.
uniform sampler2D ground_light;

out vec4 frag_colour;

const vec3 UP = vec3(0.0, 1.0, 0.0);

// Keeps a surface from shadowing itself.
const float SHADOW_NORMAL_OFFSET_TEXELS = 1.8;
// Shadows fade out from this fraction of the way to the map's edge.
const float SHADOW_FADE_START = 0.88;

// The ambient light at noon on a face that looks straight down, and on one that looks straight up.
const vec3 AMBIENT_FROM_GROUND = vec3(0.52, 0.43, 0.32);
const vec3 AMBIENT_FROM_SKY = vec3(0.42, 0.48, 0.6);

// How fast the haze gives way to the zenith's colour above the horizon.
const float SKY_FALLOFF = 4.0;
// What is seen far below the horizon, around a world that is drawn as a block.
const vec3 NADIR = vec3(0.3, 0.4, 0.52);
const float NADIR_DIRECTION_Y = -0.9;
const float SUN_GLOW_STRENGTH = 0.28;
const float SUN_GLOW_EXPONENT = 12.0;

const float HAZE_QUADRATIC_DENSITY = 0.7;
const float HAZE_LINEAR_DENSITY = 0.1;

// How strongly bright light is compressed.
const float TONE_SHOULDER = 0.55;
const float GAMMA = 2.2;

// Converts sRGB to linear, with a cubic fit of the sRGB curve.
vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305 + 0.682) + 0.013);
}

// Tone maps a colour, and encodes it for the screen.
vec3 to_display(vec3 colour) {
    vec3 mapped = colour / sqrt(1.0 + TONE_SHOULDER * colour * colour);
    return pow(mapped, vec3(1.0 / GAMMA));
}

// Returns the UV of a position in a texture that covers the world. The texture's first row, the
// north, is at V = 1.
vec2 map_uv(vec2 xz) {
    return vec2(xz.x / world_size.x, 1.0 - xz.y / world_size.y);
}

// Samples a texture whose first and last samples lie exactly on the world's edges.
vec4 sample_grid(sampler2D grid, vec2 xz) {
    vec2 samples = vec2(textureSize(grid, 0));
    return texture(grid, (map_uv(xz) * (samples - 1.0) + 0.5) / samples);
}

float ground_height(vec2 xz) {
    return sample_grid(ground_heights, xz).r;
}

// Returns the unit direction from the eye through a point of the viewport.
vec3 view_ray(vec2 viewport_ndc) {
    return normalize(ray_forward + ray_right * viewport_ndc.x + ray_up * viewport_ndc.y);
}

// Returns the normal of the flat triangle that this pixel lies on.
vec3 face_normal(vec3 point) {
    return normalize(cross(dFdx(point), dFdy(point)));
}

// Returns about how many metres of ground this pixel covers. Fine detail fades out as it grows, or
// it would alias.
float pixel_footprint(vec3 point) {
    return length(fwidth(point.xz));
}

// Hashes a lattice cell to a value from 0 to 1, by multiplying with large odd numbers and keeping
// the top 24 bits.
float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca6bu);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15)) * 0x2c1b3c6du) >> 8) / 16777216.0;
}

// Returns smooth noise from -0.5 to 0.5, with features one unit wide.
float value_noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 weight = smoothstep(0.0, 1.0, point - cell);
    float north = mix(hash(cell), hash(cell + vec2(1, 0)), weight.x);
    float south = mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), weight.x);
    return mix(north, south, weight.y) - 0.5;
}

// Returns 0 in shadow and 1 out of it, by percentage-closer filtering over 3 x 3 texels.
float shadow_map_visibility(vec3 point, vec3 normal) {
    vec3 offset = (normal * SHADOW_NORMAL_OFFSET_TEXELS + to_sun) * shadow_texel;
    vec3 in_map = (shadow_from_world * vec4(point + offset, 1.0)).xyz;
    float coverage = smoothstep(1.0, SHADOW_FADE_START, max(abs(in_map.x), abs(in_map.y)));

    vec2 texel = (in_map.xy * 0.5 + 0.5) * vec2(textureSize(shadow_map, 0));
    vec2 within_texel = fract(texel);
    ivec2 last_texel = textureSize(shadow_map, 0) - 1;

    // The weights are those of a box two texels wide, so they sum to 4.
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 weight = min(1.5 - abs(vec2(x, y) + 0.5 - within_texel), 1.0);
            ivec2 neighbour = clamp(ivec2(texel) + ivec2(x, y), ivec2(0), last_texel);
            float blocker_depth = texelFetch(shadow_map, neighbour, 0).r;
            lit += weight.x * weight.y * step(in_map.z * 0.5 + 0.5, blocker_depth);
        }
    }
    return mix(1.0, lit / 4.0, coverage);
}

// Returns the light that falls on a surface, given the fractions of sunlight and skylight that the
// terrain does not block.
vec3 diffuse_light(vec3 point, vec3 normal, float sun_fraction, float sky_fraction) {
    vec3 ambient = mix(AMBIENT_FROM_GROUND, AMBIENT_FROM_SKY, normal.y * 0.5 + 0.5);
    vec3 direct = sunlight * max(dot(normal, to_sun), 0.0) * sun_fraction;
    return direct * shadow_map_visibility(point, normal) + ambient * skylight * sky_fraction;
}

// Returns the colour of the clear sky in a direction, without the sun's disc.
vec3 sky_colour(vec3 direction) {
    vec3 colour = mix(haze, zenith, 1.0 - exp(-SKY_FALLOFF * max(direction.y, 0.0)));
    colour = mix(colour, NADIR * skylight, smoothstep(0.0, NADIR_DIRECTION_Y, direction.y));

    float glow = pow(max(dot(direction, to_sun), 0.0), SUN_GLOW_EXPONENT);
    return colour + SUN_GLOW_STRENGTH * sunlight * glow;
}

// Returns a surface's colour after the haze between it and the eye.
vec3 through_haze(vec3 colour, vec3 point) {
    float range = distance(point, eye) / haze_distance;
    float transmitted = exp(-range * range * HAZE_QUADRATIC_DENSITY - range * HAZE_LINEAR_DENSITY);
    return mix(haze, colour, transmitted);
}
