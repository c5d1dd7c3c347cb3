// How the sun and the sky light a surface, with the shadows that the cascades hold.

const int MAX_CASCADES = 3;

// The finest cascade comes first.
uniform sampler2DArray shadow_maps;
uniform int cascade_count;
uniform mat4 shadow_from_offset[MAX_CASCADES];
// The width of one of each map's texels.
uniform float shadow_texels[MAX_CASCADES];

// Keeps a surface from shadowing itself.
const float SHADOW_NORMAL_OFFSET_TEXELS = 1.5;
// A leaf looks for shadow this far out along its normal, so the cards next to it cast none on it.
const float LEAF_SHADOW_OFFSET = 0.45;
// A cascade gives way to the next from this fraction of the way to its edge.
const float CASCADE_BLEND_START = 0.9;
const float CASCADE_BLEND_END = 0.99;

// The ambient light at noon on a face that looks straight down, and on one that looks straight up.
const vec3 AMBIENT_FROM_GROUND = vec3(0.54, 0.42, 0.28);
const vec3 AMBIENT_FROM_SKY = vec3(0.27, 0.37, 0.62);
// The share of the sunlight that comes back off the surroundings, onto what faces away from it.
const float SUN_BOUNCE = 0.085;
// Sunlit walls and leaves light the ground. This is the share of the sunlight that they add to
// its shade, from near by.
const vec3 WALL_BOUNCE = vec3(0.11, 0.1, 0.08);
const vec2 WALL_BOUNCE_RANGES = vec2(40.0, 110.0);
// How much of the sunlight the deepest occlusion takes too.
const float OCCLUDED_SUNLIGHT = 0.42;

// The soft light in a room: from its own lamps, and for each unit of the sky's.
const vec3 ROOM_FILL_BY_NIGHT = vec3(0.045, 0.034, 0.022);
const vec3 ROOM_FILL_BY_DAY = vec3(0.15, 0.145, 0.135);
const vec3 ROOM_FILL_LEANING = vec3(0.1, 0.2, 0.16);
// The share of it that reaches the deepest corner.
const float ROOM_CORNER_LIGHT = 0.25;

// How far round a crown the sunlight reaches, and what comes through a leaf from behind.
const float LEAF_WRAP = 0.35;
const vec3 THROUGH_LEAF = vec3(0.34, 0.36, 0.1);

// The share of the sunlight that is scattered through a whole crown.
const float LEAF_SCATTERED_SUNLIGHT = 0.3;

const float DIELECTRIC_REFLECTANCE = 0.04;
const float GLASS_REFLECTANCE = 0.16;
const float MIN_ROUGHNESS = 0.08;
const float MAX_GLINT = 6.0;
// What a surface mirrors below the horizon, as a fraction of the sky's light there.
const vec3 MIRRORED_GROUND = vec3(0.3, 0.27, 0.2);
const vec3 METAL_WARMTH = vec3(1.45, 1.3, 1.1);

// Returns 0 in shadow and 1 out of it, by percentage-closer filtering over 3 x 3 texels.
float shadow_visibility(vec3 offset, vec3 normal, float dither) {
    float edge = mix(CASCADE_BLEND_START, CASCADE_BLEND_END, dither);
    int chosen = -1;
    vec3 in_map = vec3(0.0);
    for (int cascade = MAX_CASCADES - 1; cascade >= 0; cascade--) {
        vec3 bias = (normal * SHADOW_NORMAL_OFFSET_TEXELS + to_sun) * shadow_texels[cascade];
        vec3 point = (shadow_from_offset[cascade] * vec4(offset + bias, 1.0)).xyz;
        if (cascade < cascade_count && max(abs(point.x), abs(point.y)) < edge) {
            chosen = cascade;
            in_map = point * 0.5 + 0.5;
        }
    }

    vec2 texel = in_map.xy * vec2(textureSize(shadow_maps, 0).xy);
    vec2 within_texel = fract(texel);
    // The weights are those of a box two texels wide, so they sum to 4.
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 weight = min(1.5 - abs(vec2(x, y) + 0.5 - within_texel), 1.0);
            ivec3 neighbour = ivec3(max(ivec2(texel) + ivec2(x, y), 0), max(chosen, 0));
            lit += weight.x * weight.y * step(min(in_map.z, 1.0), texelFetch(shadow_maps, neighbour, 0).r);
        }
    }
    return chosen < 0 ? 1.0 : lit / 4.0;
}

// Returns what a surface mirrors when it is seen straight on.
vec3 reflectance(Surface surface) {
    float plain = surface.kind == KIND_GLASS ? GLASS_REFLECTANCE : DIELECTRIC_REFLECTANCE;
    return mix(vec3(plain), to_linear(surface.colour), surface.metal);
}

// Returns the strength of a light's highlight: the GGX lobe, with Kelemen's visibility term.
float glint(vec3 normal, float roughness, vec3 to_light, vec3 to_eye) {
    vec3 halfway = normalize(to_light + to_eye);
    float width_squared = pow(max(roughness, MIN_ROUGHNESS), 4.0);
    float alignment = max(dot(normal, halfway), 0.0);
    float spread = alignment * alignment * (width_squared - 1.0) + 1.0;
    float opening = max(dot(to_light, halfway), 0.3);
    return width_squared / (spread * spread * 4.0 * opening * opening);
}

// Returns the share of a light that a surface sends to the eye.
vec3 response(Surface surface, vec3 to_light, vec3 to_eye) {
    vec3 albedo = to_linear(surface.colour) * (1.0 - surface.metal);
    float facing = dot(surface.normal, to_light);
    if (surface.kind == KIND_LEAF) {
        float wrapped = max(facing + LEAF_WRAP, 0.0) / (1.0 + LEAF_WRAP);
        return albedo * (wrapped + THROUGH_LEAF * ramp(-0.4, 1.0, -dot(to_eye, to_light)));
    }
    vec3 highlight = reflectance(surface) * glint(surface.normal, surface.roughness, to_light, to_eye);
    return (albedo + min(highlight, MAX_GLINT)) * max(facing, 0.0);
}

vec3 ambient_light(vec3 normal) {
    vec3 ambient = skylight * mix(AMBIENT_FROM_GROUND, AMBIENT_FROM_SKY, normal.y * 0.5 + 0.5);
    return ambient + SUN_BOUNCE * sunlight * max(0.8 - dot(normal.xz, to_sun.xz), 0.0);
}

vec3 mirrored_surroundings(Surface surface, vec3 to_eye) {
    vec3 direction = reflect(-to_eye, surface.normal);
    vec3 sharp = clear_sky(direction) * mix(MIRRORED_GROUND, vec3(1.0), ramp(-0.2, 0.15, direction.y));
    vec3 surroundings = mix(sharp, ambient_light(direction), surface.roughness);

    // A blue sky would turn gold green.
    surroundings = mix(surroundings, dot(surroundings, LUMINANCE) * METAL_WARMTH, 0.7 * surface.metal);

    float gloss = 1.0 - surface.roughness;
    float grazing = pow(1.0 - clamp(dot(surface.normal, to_eye), 0.0, 1.0), 5.0);
    return surroundings * mix(reflectance(surface) * max(gloss, surface.metal), vec3(1.0), grazing * gloss * gloss);
}

// Returns the share of the sunlight that neither the land nor anything on it blocks.
float sun_visibility(vec3 offset, vec3 normal, float dither) {
    return sample_grid(ground_light, (eye + offset).xz).b * shadow_visibility(offset, normal, dither);
}

// Returns the light from a surface in a room: what the sun sends through the windows, and a soft fill.
vec3 shade_indoors(Surface surface, vec3 offset, float openness, float dither) {
    vec3 sun = sunlight * sun_visibility(offset, surface.normal, dither);
    // Floors are brightest, and walls differ a little, so that corners show.
    float facing = 1.0 + dot(surface.normal, ROOM_FILL_LEANING);
    vec3 fill = (ROOM_FILL_BY_NIGHT + ROOM_FILL_BY_DAY * dot(skylight, LUMINANCE)) * facing;
    return response(surface, to_sun, -normalize(offset)) * sun
        + to_linear(surface.colour) * fill * mix(openness, 1.0, ROOM_CORNER_LIGHT) + surface.emission;
}

// Returns the light that reaches the eye from a surface. `openness` is from 0 in a corner to 1.
vec3 shade(Surface surface, vec3 offset, float openness, float dither) {
    if (surface.kind == KIND_INDOORS) {
        return through_haze(shade_indoors(surface, offset, openness, dither), offset);
    }
    vec3 to_eye = -normalize(offset);
    vec3 lifted = surface.kind == KIND_LEAF ? offset + surface.normal * LEAF_SHADOW_OFFSET : offset;
    vec2 unblocked = surface.kind == KIND_CUT_FACE ? vec2(1.0) : sample_grid(ground_light, (eye + offset).xz).ba;
    float sun_fraction = unblocked.x * shadow_visibility(lifted, surface.normal, dither)
        * mix(1.0, openness, OCCLUDED_SUNLIGHT);
    float sky_fraction = unblocked.y * openness;

    // Light that is caught in a corner takes on more of the colour there.
    vec3 albedo = to_linear(surface.colour) * (1.0 - surface.metal);
    vec3 interreflection = 1.0 / (1.0 - min(albedo, 0.9) * (1.0 - sky_fraction));
    vec3 ambient = albedo * ambient_light(surface.normal) * interreflection;
    if (surface.kind == KIND_PLAIN || surface.kind == KIND_GROUND) {
        float is_near = ramp(WALL_BOUNCE_RANGES.y, WALL_BOUNCE_RANGES.x, length(offset));
        ambient += albedo * WALL_BOUNCE * sunlight * unblocked.x
            * max(surface.normal.y, 0.0) * (1.0 - sun_fraction) * openness * is_near;
    }
    if (surface.kind == KIND_LEAF) {
        ambient += albedo * THROUGH_LEAF * (ambient_light(-surface.normal) + LEAF_SCATTERED_SUNLIGHT * sunlight);
    }
    vec3 colour = response(surface, to_sun, to_eye) * sunlight * sun_fraction
        + (ambient + mirrored_surroundings(surface, to_eye)) * sky_fraction;
    return through_haze(colour + surface.emission, offset);
}
