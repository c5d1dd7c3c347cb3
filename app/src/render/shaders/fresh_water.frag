// Shades rivers and lakes.
//
// A lake's depth comes from the ground under it. A river is narrower than the height grid can show,
// so its depth and its banks come from how far across its own mesh a pixel lies.

in vec3 offset;
in vec3 vertex_normal;
// From -1 to 1 across the river, the metres to the nearest end at which it fades out, the metres
// from its head, and half its width. For a lake, all are 0.
in vec4 on_river;

// Noise of this size moves a bank in by up to this share of the way to the middle.
const float BANK_NOISE_SIZE = 6.0;
const float BANK_WANDER = 0.2;
// The depth in the middle: at least, and for each metre of half the width.
const float CHANNEL_DEPTH = 1.0;
const float CHANNEL_DEPTH_PER_WIDTH = 0.22;
// How far inside any water a river starts to deepen, and is at its deepest.
const vec2 CONFLUENCE_INSIDE = vec2(0.4, 3.0);
// A river shows through ground that stands this far above it, since the grid cannot hold its bed.
const float BURIAL = 0.4;
// The distance from a river's end over which it fades in.
const float RIVER_FADE_LENGTH = 12.0;

// The width and the length of the streaks that the current draws, and how fast they move.
const vec2 STREAK_SIZE = vec2(0.4, 1.7);
const float CURRENT_SPEED = 1.4;
const float CURRENT_SLOPE = 0.015;
// The sines of the slopes at which a river is calm, and at which it is a white fall.
const float CALM_SLOPE = 0.13;
const float FALL_SLOPE = 0.6;
const float CALM_FOAM = 0.07;
const float FALL_FOAM = 0.72;
// A fall parts into strands of this width and length, which fray its edges by this share.
const vec2 STRAND_SIZE = vec2(0.55, 9.0);
// From afar, only whole ropes of them show.
const vec2 ROPE_SIZE = vec2(2.6, 24.0);
const float FRAYING = 0.42;
const float FALL_SPEED = 7.0;

void main() {
    vec3 position = eye + offset;
    float footprint = water_footprint(offset);
    float over_ground = position.y - ground_height(position.xz);
    Water water = Water(offset, UP, over_ground, 0.0, footprint);
    vec2 slope = wave_slope(position, footprint);
    float burial = 0.0;

    float half_width = on_river.w;
    if (half_width > 0.0) {
        float wander = (value_noise(position.xz / BANK_NOISE_SIZE) + 0.5) * resolved(BANK_NOISE_SIZE, 4.0 * footprint);
        vec3 calm_normal = normalize(vertex_normal);
        float fall = ramp(CALM_SLOPE, FALL_SLOPE, length(calm_normal.xz));
        vec2 on_fall = vec2(on_river.x * half_width, position.y + FALL_SPEED * seconds) / STRAND_SIZE;
        vec2 on_ropes = on_fall * STRAND_SIZE / ROPE_SIZE;
        float ropes = (value_noise(on_ropes) + 0.6 * value_noise(on_ropes * vec2(1.7, 3.1) + 9.0))
            * resolved(ROPE_SIZE.x / 1.7, footprint);
        float strands = fall * (ropes + value_noise(on_fall) * resolved(STRAND_SIZE.x, footprint)
            + 0.6 * value_noise(on_fall * 3.7) * resolved(STRAND_SIZE.x / 3.7, footprint));
        float across = abs(on_river.x) / (1.0 - BANK_WANDER * wander - FRAYING * (0.3 * fall - strands));
        float current = ramp(0.0, RIVER_FADE_LENGTH, on_river.y);
        float profile = pow(max(1.0 - across * across, 0.0), 1.6);
        // At a confluence, this river's bank lies in the middle of the other's water.
        float inside = -verge_distances(position.xz).x;
        profile = max(profile, ramp(CONFLUENCE_INSIDE.x, CONFLUENCE_INSIDE.y, inside));
        water.depth = (CHANNEL_DEPTH + CHANNEL_DEPTH_PER_WIDTH * half_width) * profile * current;
        // Only the ground of its own bed may stand above it, and not a bank in front of it.
        vec2 seen = (eye + offset_at(ivec2(gl_FragCoord.xy))).xz;
        burial = BURIAL * ramp(0.0, -1.3, verge_distances(seen).x);

        vec2 on_current = vec2(on_river.x * half_width, on_river.z - CURRENT_SPEED * seconds) / STREAK_SIZE;
        vec3 streaks = sloped_noise(on_current) * resolved(STREAK_SIZE.x, footprint)
            + sloped_noise(on_current / 3.3) * resolved(3.3 * STREAK_SIZE.x, footprint);
        float foam = mix(CALM_FOAM, FALL_FOAM, sqrt(fall)) + streaks.x * (0.2 + 0.35 * sqrt(fall));
        water.foam = lace(clamp(foam * current, 0.0, 1.0), on_current * vec2(1.3, 1.0), footprint);
        water.foam = mix(water.foam, clamp(FALL_FOAM + 0.9 * strands, 0.0, 1.0) * current, fall * fall);
        water.normal = calm_normal;
        slope += streaks.yz * CURRENT_SLOPE * current * (1.0 + 2.0 * fall);
    }
    water.normal = normalize(water.normal - vec3(slope.x, 0.0, slope.y));
    draw_water(water, burial);
}
