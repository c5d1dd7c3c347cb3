// Shades rivers and lakes, over beds of gravel. light.glsl and water.glsl are prepended to this
// file.
//
// A lake's depth comes from the ground under it. A river is narrower than the height grid can show,
// so its depth and its banks come from how far across its own mesh a pixel lies.

in vec3 world_position;
in vec3 vertex_normal;
// For a river, U runs from -1 to 1 across it, and V is the metres to the nearest end at which it
// fades out. For a lake both are 0.
in vec2 river_uv;

// A lake's `river_uv` is zero, so any value above this marks a river.
const float MIN_RIVER_UV = 1e-6;

// From near by, a river's banks are ragged and its water draws in to show gravel along them.
const float BANK_NOISE_SIZE = 2.7;
const float BANK_NOISE_STRENGTH = 0.25;
// The pixel footprints (metres per pixel) at which the ragged banks show in full, and at which they
// are gone.
const float BANKS_FULL_AT = 0.5;
const float BANKS_GONE_AT = 2.0;

// In half-widths of the river: where its bank lies from afar, and how far it draws in near by. Its
// channel reaches a little past the bank, since the shallowest water cannot be seen.
const float FAR_BANK = 0.85;
const float NEAR_BANK_INSET = 0.3;
const float CHANNEL_PAST_BANK = 0.3;
const float MIDSTREAM_DEPTH = 9.0;
// A river that lies this far under the ground is hidden.
const float BURIED_DEPTH = -0.6;
// The distance from a river's end over which it fades in.
const float RIVER_FADE_LENGTH = 12.0;

const vec3 GRAVEL = vec3(0.2, 0.17, 0.11);
const float GRAVEL_OPACITY = 0.8;
const float GRAVEL_NOISE_SIZE = 0.4;
const float GRAVEL_NOISE_FULL_AT = 0.1;
const float GRAVEL_NOISE_GONE_AT = 0.5;
// A lake's gravel reaches this far above its water.
const float LAKE_GRAVEL_DEPTH = -0.35;
// A river's gravel fades out from this many half-widths, and fades in along these distances from
// its end.
const float RIVER_GRAVEL_EDGE = 0.8;
const float RIVER_GRAVEL_START = 8.0;
const float RIVER_GRAVEL_FULL = 30.0;

// Returns the depth of a river's channel, `across` half-widths from its middle.
float channel_depth(float across, float nearness) {
    float bank = FAR_BANK - NEAR_BANK_INSET * nearness;
    return MIDSTREAM_DEPTH * pow(max(1.0 - across / (bank + CHANNEL_PAST_BANK), 0.0), 2.0);
}

// Returns the gravel's lit and tone-mapped colour.
vec3 gravel_colour(float footprint) {
    float nearness = smoothstep(GRAVEL_NOISE_GONE_AT, GRAVEL_NOISE_FULL_AT, footprint);
    float speckle = 0.5 * value_noise(world_position.xz / GRAVEL_NOISE_SIZE) * nearness;
    vec3 albedo = GRAVEL * (1.0 + speckle);

    vec4 baked = sample_grid(ground_light, world_position.xz);
    float sun_fraction = baked.b;
    float sky_fraction = baked.a;
    vec3 light = diffuse_light(world_position, UP, sun_fraction, sky_fraction);
    return to_display(through_haze(albedo * light, world_position));
}

void main() {
    float is_river = step(MIN_RIVER_UV, abs(river_uv.x) + river_uv.y);
    float to_end = river_uv.y;
    float footprint = pixel_footprint(world_position);
    float nearness = smoothstep(BANKS_GONE_AT, BANKS_FULL_AT, footprint);

    float bank_noise = value_noise(world_position.xz / BANK_NOISE_SIZE);
    float across = abs(river_uv.x) + BANK_NOISE_STRENGTH * bank_noise * nearness;

    float above_ground = world_position.y - ground_height(world_position.xz);
    float exposure = smoothstep(BURIED_DEPTH, 0.0, above_ground);
    float depth = mix(above_ground, channel_depth(across, nearness) * exposure, is_river);
    vec3 normal = normalize(vertex_normal);
    vec4 water = shade_water(FRESH_WATER, world_position, normal, footprint, max(depth, 0.0));

    float lake_gravel = smoothstep(LAKE_GRAVEL_DEPTH, 0.0, depth);
    float river_gravel = smoothstep(1.0, RIVER_GRAVEL_EDGE, across) * exposure
        * smoothstep(RIVER_GRAVEL_START, RIVER_GRAVEL_FULL, to_end);
    float gravel_alpha = mix(lake_gravel, river_gravel, is_river) * GRAVEL_OPACITY
        * (1.0 - fall_share(normal));

    // The water is composited over the gravel, and blending puts both over the ground.
    float alpha = water.a + gravel_alpha * (1.0 - water.a);
    vec3 colour = mix(gravel_colour(footprint), water.rgb, water.a / max(alpha, 1e-4));
    float fade = mix(1.0, smoothstep(0.0, RIVER_FADE_LENGTH, to_end), is_river);
    frag_colour = vec4(colour, alpha * fade);
}
