// Shades the ground. Its colour, normal and baked light come from textures over the whole world, so
// it looks the same however its mesh is refined. light.glsl is prepended to this file.

// In sRGB.
uniform sampler2D ground_colours;
// A tint over the ground, with premultiplied alpha.
uniform sampler2D wash;
// An image that repeats every `detail_span` metres.
uniform sampler2D ground_detail;
uniform float detail_span;
uniform float detail_strength;

in vec3 world_position;

// Noise that varies the ground's brightness. It fades out before it is smaller than a pixel.
struct Grain {
    float size;
    float strength;
    // The pixel footprints at which it shows in full, and at which it is gone.
    float full_at;
    float gone_at;
};

const Grain COARSE_GRAIN = Grain(3.1, 0.12, 1.0, 4.0);
const Grain FINE_GRAIN = Grain(0.45, 0.1, 0.1, 0.6);

// Past the last mipmap of any texture, which is its mean.
const float SMALLEST_MIPMAP = 16.0;
const float MIN_DETAIL_MEAN = 0.02;

float grain_at(Grain grain, float footprint) {
    float visibility = smoothstep(grain.gone_at, grain.full_at, footprint);
    return grain.strength * value_noise(world_position.xz / grain.size) * visibility;
}

// Returns the factor by which the detail image multiplies the colour. The image is divided by its
// own mean, so that far ground keeps its colour.
vec3 detail_factor() {
    vec3 mean = max(textureLod(ground_detail, vec2(0.5), SMALLEST_MIPMAP).rgb, MIN_DETAIL_MEAN);
    vec4 detail = texture(ground_detail, vec2(world_position.x, -world_position.z) / detail_span);
    return mix(vec3(1.0), detail.rgb / mean, detail_strength * detail.a);
}

vec3 albedo() {
    float footprint = pixel_footprint(world_position);
    float grain = grain_at(COARSE_GRAIN, footprint) + grain_at(FINE_GRAIN, footprint);

    vec3 srgb = texture(ground_colours, map_uv(world_position.xz)).rgb * (1.0 + grain);
    srgb *= detail_factor();

    vec4 tint = sample_grid(wash, world_position.xz);
    return to_linear(srgb * (1.0 - tint.a) + tint.rgb);
}

void main() {
    vec4 baked = sample_grid(ground_light, world_position.xz);
    float sun_fraction = baked.b;
    float sky_fraction = baked.a;
    vec2 normal_xz = baked.rg * 2.0 - 1.0;
    float normal_y = sqrt(max(1.0 - dot(normal_xz, normal_xz), 0.0));
    vec3 normal = vec3(normal_xz.x, normal_y, normal_xz.y);

    vec3 colour = albedo() * diffuse_light(world_position, normal, sun_fraction, sky_fraction);
    frag_colour = vec4(to_display(through_haze(colour, world_position)), 1.0);
}
