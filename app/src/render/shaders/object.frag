// Shades buildings, streets, trees and props. light.glsl and material.glsl are prepended to this
// file.

// The built-in grey patterns.
uniform sampler2DArray patterns;
// The index of the pattern that is glass.
uniform float glass_pattern;
// 1 to tint each instance by its level of detail, and otherwise 0.
uniform float tints_levels;
// The first and the last column of pixels that the mesh may be drawn in, for a split screen.
uniform vec2 visible_columns;

in vec3 world_position;
in vec3 vertex_normal;
flat in int level_of_detail;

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

// A duller surface skips the cost of reflections.
const float MIN_GLOSS = 0.15;
const float MIN_GLINT_EXPONENT = 4.0;
const float GLINT_EXPONENT_RANGE = 200.0;
const float SKY_REFLECTANCE = 0.09;
// A rough metal scatters what it reflects, so it looks matt. A polished one keeps this much of that.
const float POLISHED_METAL_DIFFUSE = 0.35;
// What a metal mirrors below the horizon, as a fraction of the sky's light there.
const vec3 MIRRORED_GROUND = vec3(0.3, 0.3, 0.22);

// At night, windows are lit in patches of about a house's width, storey by storey.
const vec3 LAMPLIGHT = vec3(1.5, 0.85, 0.3);
const float LIT_PATCH_WIDTH = 7.0;
const float STOREY_HEIGHT = 3.0;
// Any step that makes the noise of one storey unrelated to the next one's.
const float NOISE_STEP_PER_STOREY = 17.0;
const float UNLIT_BELOW_NOISE = -0.05;
const float LIT_ABOVE_NOISE = 0.1;

// Returns the texel that multiplies the material's colour: its own image, or else its pattern.
vec4 base_texel(float pattern) {
    float colour_layer = layers.x;
    if (colour_layer > 0.0) {
        return sample_image(colour_layer);
    }
    vec3 coordinates = vec3(surface_uv.x, -surface_uv.y, pattern);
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
    vec3 normal = normalize(vertex_normal);
    float normal_layer = layers.y;
    if (normal_layer > 0.0) {
        normal = mapped_normal(normal, sample_image(normal_layer).rgb * 2.0 - 1.0);
    }
    return gl_FrontFacing ? normal : -normal;
}

// Returns the fraction of the skylight that reaches a face, at a height above the ground.
float ambient_occlusion(vec3 normal, float height) {
    float if_upright = SKY_AT_FOOT + SKY_REGAINED * smoothstep(0.0, SKY_REGAINED_HEIGHT, height);
    float unless_facing_down = mix(if_upright, 1.0, max(normal.y, 0.0));
    return unless_facing_down * (1.0 + SKY_LOST_UNDERNEATH * min(normal.y, 0.0));
}

// Returns how metallic the surface is, and how rough.
vec2 metal_and_roughness() {
    float roughness_layer = layers.z;
    return roughness_layer > 0.0 ? finish.xy * sample_image(roughness_layer).bg : finish.xy;
}

// Returns the reflection of the sky and the sun. `gloss` is 0 for a matt surface, and 1 for a mirror.
vec3 reflection(vec3 normal, vec3 albedo, float metal, float gloss, float sun_fraction) {
    vec3 mirrored = reflect(normalize(world_position - eye), normal);
    float exponent = MIN_GLINT_EXPONENT + GLINT_EXPONENT_RANGE * gloss * gloss;
    float glint = pow(max(dot(mirrored, to_sun), 0.0), exponent) * sun_fraction
        * shadow_map_visibility(world_position, normal);

    vec3 sky = sky_colour(mirrored);
    vec3 surroundings = sky * mix(MIRRORED_GROUND, vec3(1.0), smoothstep(-0.3, 0.1, mirrored.y));
    vec3 off_dielectric = SKY_REFLECTANCE * sky + glint * sunlight;
    vec3 off_metal = albedo * (surroundings + glint * sunlight);
    return gloss * gloss * mix(off_dielectric, off_metal, metal);
}

vec3 emitted_light() {
    float emission_layer = layers.w;
    return emission_layer > 0.0 ? own_light.rgb * to_linear(sample_image(emission_layer).rgb) : own_light.rgb;
}

vec3 window_light(float height) {
    float storey = floor(height / STOREY_HEIGHT);
    float noise = value_noise(world_position.xz / LIT_PATCH_WIDTH + storey * NOISE_STEP_PER_STOREY);
    return LAMPLIGHT * night * smoothstep(UNLIT_BELOW_NOISE, LIT_ABOVE_NOISE, noise);
}

// Returns the light that leaves the surface.
vec3 shade(vec3 albedo, bool is_window) {
    if (own_light.w > 0.0) {
        return albedo * own_light.w;
    }
    vec3 normal = shading_normal();
    float height = abs(world_position.y - ground_height(world_position.xz));
    vec4 baked = sample_grid(ground_light, world_position.xz);
    float sun_fraction = baked.b;
    float sky_fraction = baked.a * ambient_occlusion(normal, height);
    vec3 colour = albedo * diffuse_light(world_position, normal, sun_fraction, sky_fraction);

    vec2 shine = metal_and_roughness();
    float metal = shine.x;
    float gloss = 1.0 - shine.y;
    if (gloss > MIN_GLOSS) {
        colour *= mix(1.0, POLISHED_METAL_DIFFUSE, metal * gloss);
        colour += reflection(normal, albedo, metal, gloss, sun_fraction);
    }
    if (is_window) {
        colour += window_light(height);
    }
    return colour + emitted_light();
}

void main() {
    float pattern = sampling.z;
    vec4 texel = base_texel(pattern);
    float alpha = surface_alpha(texel.a);
    bool is_wiped = gl_FragCoord.x < visible_columns.x || gl_FragCoord.x > visible_columns.y;
    bool is_two_sided = finish.w > 0.0;
    if (is_hole(alpha) || is_wiped || !(gl_FrontFacing || is_two_sided)) {
        discard;
    }

    vec3 tint = LEVEL_TINTS[min(level_of_detail, LEVEL_TINTS.length() - 1)];
    vec3 untinted = to_linear(base_colour.rgb * texel.rgb * sqrt(vertex_tint.rgb));
    vec3 albedo = mix(untinted, tint, LEVEL_TINT_STRENGTH * tints_levels);
    vec3 colour = shade(albedo, pattern == glass_pattern);

    bool is_blended = sampling.w > 0.0;
    frag_colour = vec4(to_display(through_haze(colour, world_position)), is_blended ? alpha : 1.0);
}
