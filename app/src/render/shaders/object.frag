// Shades buildings, streets, trees and props. light.glsl is prepended to this file.

// The built-in grey patterns, and the designer's imported images.
uniform sampler2DArray patterns;
uniform sampler2DArray images;
// The index of the pattern that is glass.
uniform float glass_pattern;
// 1 to tint each instance by its level of detail, and otherwise 0.
uniform float tints_levels;
// The first and the last column of pixels that the mesh may be drawn in, for a split screen.
uniform vec2 visible_columns;

in vec3 world_position;
in vec3 vertex_normal;
in vec2 surface_uv;
// From 0 to 1: the colour in sRGB, then the pattern's code.
flat in vec4 material;
// The layers of the colour, normal and roughness images, counted from 1 with 0 for none. W is the
// level of detail.
flat in vec4 layers;

// A pattern's code is its index, plus this if the material glows. gpu/mesh.rs has it too.
const float GLOW_FLAG = 128.0;
const vec3 GLOW = vec3(2.0);
const float ALPHA_CUTOFF = 0.5;

const vec3 LEVEL_TINTS[4] = vec3[](
    vec3(0.8, 0.1, 0.08),
    vec3(0.85, 0.6, 0.05),
    vec3(0.05, 0.55, 0.5),
    vec3(0.25, 0.15, 0.8)
);
const float LEVEL_TINT_STRENGTH = 0.8;

// An upright face gets this fraction of the skylight at the ground, and the rest higher up.
const float SKY_AT_FOOT = 0.62;
const float SKY_REGAINED = 0.38;
const float SKY_REGAINED_HEIGHT = 4.0;
// The fraction of the skylight that a face loses by looking straight down, as under the eaves.
const float SKY_LOST_UNDERNEATH = 0.35;

const float GLASS_GLOSS = 0.85;
// A duller surface skips the cost of reflections.
const float MIN_GLOSS = 0.05;
const float MIN_GLINT_EXPONENT = 4.0;
const float GLINT_EXPONENT_RANGE = 200.0;
const float SKY_REFLECTANCE = 0.09;

// At night, windows are lit in patches of about a house's width, storey by storey.
const vec3 LAMPLIGHT = vec3(1.5, 0.85, 0.3);
const float LIT_PATCH_WIDTH = 7.0;
const float STOREY_HEIGHT = 3.0;
// Any step that makes the noise of one storey unrelated to the next one's.
const float NOISE_STEP_PER_STOREY = 17.0;
const float UNLIT_BELOW_NOISE = -0.05;
const float LIT_ABOVE_NOISE = 0.1;

vec4 sample_image(float layer) {
    return texture(images, vec3(surface_uv, layer - 1.0));
}

// Returns the texel that multiplies the material's colour: its own image, or else its pattern.
vec4 base_texel(float pattern_code) {
    float colour_layer = layers.x;
    if (colour_layer > 0.0) {
        return sample_image(colour_layer);
    }
    vec3 coordinates = vec3(surface_uv.x, -surface_uv.y, mod(pattern_code, GLOW_FLAG));
    return vec4(texture(patterns, coordinates).rrr, 1.0);
}

// Applies a normal map with no stored tangents. The directions in which U and V grow come from
// screen-space derivatives, as in Schueler's cotangent frame.
vec3 mapped_normal(vec3 normal, vec3 in_tangent_space) {
    vec3 across = cross(dFdy(world_position), normal);
    vec3 down = cross(normal, dFdx(world_position));
    vec3 along_u = across * dFdx(surface_uv.x) + down * dFdy(surface_uv.x);
    vec3 along_v = across * dFdx(surface_uv.y) + down * dFdy(surface_uv.y);
    float scale = inversesqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-30));

    vec3 sideways = (along_u * in_tangent_space.x + along_v * in_tangent_space.y) * scale;
    return normalize(sideways + normal * in_tangent_space.z);
}

vec3 shading_normal() {
    float normal_layer = layers.y;
    if (normal_layer > 0.0) {
        return mapped_normal(normalize(vertex_normal), sample_image(normal_layer).rgb * 2.0 - 1.0);
    }
    return normalize(vertex_normal);
}

// Returns the fraction of the skylight that reaches a face, at a height above the ground.
float ambient_occlusion(vec3 normal, float height) {
    float if_upright = SKY_AT_FOOT + SKY_REGAINED * smoothstep(0.0, SKY_REGAINED_HEIGHT, height);
    float unless_facing_down = mix(if_upright, 1.0, max(normal.y, 0.0));
    return unless_facing_down * (1.0 + SKY_LOST_UNDERNEATH * min(normal.y, 0.0));
}

// Returns 0 for a matt surface, up to 1 for a mirror.
float glossiness(float pattern_code) {
    float roughness_layer = layers.z;
    if (roughness_layer > 0.0) {
        return 1.0 - sample_image(roughness_layer).g;
    }
    return pattern_code == glass_pattern ? GLASS_GLOSS : 0.0;
}

// Returns the reflection of the sky and the sun in a glossy surface.
vec3 reflection(vec3 normal, float gloss, float sun_fraction) {
    vec3 mirrored = reflect(normalize(world_position - eye), normal);
    float exponent = MIN_GLINT_EXPONENT + GLINT_EXPONENT_RANGE * gloss * gloss;
    float glint = pow(max(dot(mirrored, to_sun), 0.0), exponent) * sun_fraction
        * shadow_map_visibility(world_position, normal);
    return gloss * gloss * (SKY_REFLECTANCE * sky_colour(mirrored) + glint * sunlight);
}

vec3 window_light(float height) {
    float storey = floor(height / STOREY_HEIGHT);
    float noise = value_noise(world_position.xz / LIT_PATCH_WIDTH + storey * NOISE_STEP_PER_STOREY);
    return LAMPLIGHT * night * smoothstep(UNLIT_BELOW_NOISE, LIT_ABOVE_NOISE, noise);
}

void main() {
    float pattern_code = round(material.a * 255.0);
    vec4 texel = base_texel(pattern_code);
    bool is_wiped = gl_FragCoord.x < visible_columns.x || gl_FragCoord.x > visible_columns.y;
    if (texel.a < ALPHA_CUTOFF || is_wiped) {
        discard;
    }

    int level_of_detail = int(layers.w);
    vec3 tint = LEVEL_TINTS[min(level_of_detail, LEVEL_TINTS.length() - 1)];
    vec3 untinted = to_linear(material.rgb * texel.rgb);
    vec3 albedo = mix(untinted, tint, LEVEL_TINT_STRENGTH * tints_levels);
    vec3 normal = shading_normal();

    float height = abs(world_position.y - ground_height(world_position.xz));
    float occlusion = ambient_occlusion(normal, height);
    vec4 baked = sample_grid(ground_light, world_position.xz);
    float sun_fraction = baked.b;
    float sky_fraction = baked.a;
    vec3 light = pattern_code >= GLOW_FLAG
        ? GLOW
        : diffuse_light(world_position, normal, sun_fraction, sky_fraction * occlusion);
    vec3 colour = albedo * light;

    float gloss = glossiness(pattern_code);
    if (gloss > MIN_GLOSS) {
        colour += reflection(normal, gloss, sun_fraction);
    }
    if (pattern_code == glass_pattern) {
        colour += window_light(height);
    }
    frag_colour = vec4(to_display(through_haze(colour, world_position)), 1.0);
}
