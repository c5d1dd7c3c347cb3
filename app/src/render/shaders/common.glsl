// Prepended to every shader: the camera, the world's maps, and noise.
//
// Lengths are in metres, and colours are linear unless they are said to be sRGB. An `offset` is a
// position measured from the eye, which keeps near things exact far from the world's origin. A
// `range` is how far something lies in front of the eye, along the line of sight.

uniform vec3 eye;
uniform mat4 clip_from_offset;
// The ray through the middle of the viewport, and what its right and top edges add to that.
uniform vec3 ray_forward;
uniform vec3 ray_right;
uniform vec3 ray_up;
// The clock that moves the water.
uniform float seconds;

uniform vec2 world_size;
uniform float sea_level;
// 1 if the sea reaches the horizon, and 0 if the world is drawn as a block with vertical sides.
uniform float is_island;
uniform sampler2D ground_heights;
// The ground's baked lighting. RG is the normal's X and Z. B and A are the fractions of sunlight
// and of skylight.
uniform sampler2D ground_light;
uniform sampler2D verges;

const float PI = 3.14159265;
const float GOLDEN_ANGLE = 2.399963;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const vec3 LUMINANCE = vec3(0.2126, 0.7152, 0.0722);
// The range of a pixel that shows no surface.
const float SKY_RANGE = 1e9;

// Converts sRGB to linear, with a cubic fit of the sRGB curve.
vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305 + 0.682) + 0.013);
}

// Rises smoothly from 0 at `absent` to 1 at `full`. Unlike smoothstep, it may run backwards.
float ramp(float absent, float full, float value) {
    float share = clamp((value - absent) / (full - absent), 0.0, 1.0);
    return share * share * (3.0 - 2.0 * share);
}

// Returns the UV of a position in a texture that covers the world. The texture's first row, the
// north, is at V = 1.
vec2 map_uv(vec2 xz) {
    return vec2(xz.x / world_size.x, 1.0 - xz.y / world_size.y);
}

// Samples a texture whose first and last samples lie exactly on the world's edges.
vec4 sample_grid(sampler2D grid, vec2 xz) {
    vec2 samples = vec2(textureSize(grid, 0));
    return textureLod(grid, (map_uv(xz) * (samples - 1.0) + 0.5) / samples, 0.0);
}

float ground_height(vec2 xz) {
    return sample_grid(ground_heights, xz).r;
}

vec3 ground_normal(vec2 xz) {
    vec2 level = sample_grid(ground_light, xz).rg * 2.0 - 1.0;
    return vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);
}

// Returns how far a point lies outside fresh water, and outside a road. See verges.rs.
vec2 verge_distances(vec2 xz) {
    const float REACH = 8.0;
    return (sample_grid(verges, xz).rg * 2.0 - 1.0) * REACH;
}

// Returns the offset of what a point of the viewport shows at a range of 1.
vec3 view_ray(vec2 viewport_ndc) {
    return ray_forward + ray_right * viewport_ndc.x + ray_up * viewport_ndc.y;
}

// Hashes a lattice cell to a value from 0 to 1, by multiplying with large odd numbers and keeping
// the top 24 bits.
float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca6bu);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15)) * 0x2c1b3c6du) >> 8) / 16777216.0;
}

// Returns smooth noise from -0.5 to 0.5 with features one unit wide in X, and its slope in YZ.
vec3 sloped_noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 within = point - cell;
    vec2 weight = within * within * (3.0 - 2.0 * within);
    vec2 west = vec2(hash(cell), hash(cell + vec2(0, 1)));
    vec2 east = vec2(hash(cell + vec2(1, 0)), hash(cell + 1.0));
    vec2 rows = mix(west, east, weight.x);
    vec2 rise = vec2(mix(east.x - west.x, east.y - west.y, weight.y), rows.y - rows.x);
    return vec3(mix(rows.x, rows.y, weight.y) - 0.5, rise * 6.0 * within * (1.0 - within));
}

float value_noise(vec2 point) {
    return sloped_noise(point).x;
}

// Turns each octave of noise, so that their lattices do not line up.
const mat2 OCTAVE_TURN = mat2(0.8, 0.6, -0.6, 0.8);

// Returns how much of a feature to show, where a pixel covers `footprint`. A smaller one would alias.
float resolved(float size, float footprint) {
    return ramp(1.0, 3.0, size / footprint);
}

// Returns a value from 0 to 1 that is spread evenly over every square of 4 x 4 pixels.
float pixel_dither(ivec2 pixel) {
    ivec2 bits = ivec2(pixel.x ^ pixel.y, pixel.y);
    int rank = (bits.x & 1) * 8 + (bits.y & 1) * 4 + (bits.x & 2) + (bits.y & 2) / 2;
    return (float(rank) + 0.5) / 16.0;
}
