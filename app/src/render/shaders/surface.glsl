// What the surface pass keeps of each pixel, for the passes that light it: three RGBA8 layers, and
// the range.

struct Surface {
    // In sRGB.
    vec3 colour;
    vec3 normal;
    float roughness;
    float metal;
    vec3 emission;
    // One of the kinds below.
    int kind;
};

const int KIND_PLAIN = 0;
// Light comes through it.
const int KIND_LEAF = 1;
// Its mesh is only near the true heights, so water may cover it from a little below.
const int KIND_GROUND = 2;
const int KIND_GLASS = 3;
// It lies under the land, so the light that was baked for that is not its own.
const int KIND_CUT_FACE = 4;
// It is inside a building, where the sky does not reach.
const int KIND_INDOORS = 5;

const float MAX_EMISSION = 6.0;

uniform sampler2DArray surfaces;
uniform sampler2D ranges;

Surface matt_surface(vec3 colour, vec3 normal, int kind) {
    return Surface(colour, normal, 1.0, 0.0, vec3(0.0), kind);
}

void pack_surface(Surface surface, out vec4 first, out vec4 second, out vec4 third) {
    first = vec4(surface.colour, float(surface.kind) / 255.0);
    second = vec4(surface.normal * 0.5 + 0.5, surface.roughness);
    third = vec4(sqrt(surface.emission / MAX_EMISSION), surface.metal);
}

int kind_at(ivec2 pixel) {
    return int(texelFetch(surfaces, ivec3(pixel, 0), 0).a * 255.0 + 0.5);
}

Surface surface_at(ivec2 pixel) {
    vec4 second = texelFetch(surfaces, ivec3(pixel, 1), 0);
    vec4 third = texelFetch(surfaces, ivec3(pixel, 2), 0);
    return Surface(
        texelFetch(surfaces, ivec3(pixel, 0), 0).rgb, normalize(second.xyz * 2.0 - 1.0), second.a,
        third.a, third.rgb * third.rgb * MAX_EMISSION, kind_at(pixel)
    );
}

float range_at(ivec2 pixel) {
    return texelFetch(ranges, clamp(pixel, ivec2(0), textureSize(ranges, 0) - 1), 0).r;
}

vec3 ray_at(ivec2 pixel) {
    return view_ray((vec2(pixel) + 0.5) / vec2(textureSize(ranges, 0)) * 2.0 - 1.0);
}

vec3 offset_at(ivec2 pixel) {
    return ray_at(pixel) * range_at(pixel);
}

// Returns the width of a pixel at a range of 1.
float pixel_angle() {
    return 2.0 * length(ray_up) / float(textureSize(ranges, 0).y);
}
