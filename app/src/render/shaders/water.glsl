// The shading of water, which the sea shares with rivers and lakes. It is prepended to their
// fragment shaders, after light.glsl.

struct WaterKind {
    vec3 shallow_colour;
    // The depth that hides about two thirds of the bed.
    float clarity;
    // How much foam there is along the shore.
    float surf;
};

const WaterKind FRESH_WATER = WaterKind(vec3(0.045, 0.23, 0.3), 0.8, 0.0);
const WaterKind SEA_WATER = WaterKind(vec3(0.1, 0.5, 0.48), 3.5, 0.55);

const vec3 DEEP_COLOUR = vec3(0.015, 0.14, 0.29);
// The depths over which the shallow colour turns to the deep one. It has begun by the shore.
const float DARKENING_START_DEPTH = -4.0;
const float DARKENING_END_DEPTH = 30.0;

// The land's baked shadow shows on a shallow bed, and fades out with depth.
const float BED_IN_SHADOW = 0.7;
const float BED_SUNLIT_GAIN = 0.3;
const float BED_SHADOW_FULL_DEPTH = 2.0;
const float BED_SHADOW_GONE_DEPTH = 12.0;

// How much of each light the body of the water and its foam scatter.
const float SCATTERED_SKYLIGHT = 0.6;
const float BODY_SUNLIGHT = 0.42;
const float FOAM_SUNLIGHT = 0.35;

// The lengths and widths of two sets of ripples that cross.
const vec2 FIRST_RIPPLE_SIZE = vec2(9.0, 4.0);
const vec2 SECOND_RIPPLE_SIZE = vec2(3.0, 7.0);
const float SECOND_RIPPLE_NOISE_OFFSET = 9.0;
const float RIPPLE_SLOPE = 0.14;
// The pixel footprints at which ripples show in full, and at which they are gone.
const float RIPPLES_FULL_AT = 0.5;
const float RIPPLES_GONE_AT = 6.0;

// Schlick's approximation: what is mirrored from straight above, and what a grazing view adds.
const float MIN_REFLECTANCE = 0.03;
const float GRAZING_REFLECTANCE = 0.8;

// The sines of the slopes between which a river turns to rapids.
const float CALM_SLOPE = 0.1;
const float RAPIDS_SLOPE = 0.5;
const float RAPIDS_FOAM = 0.35;
const float RAPIDS_FOAM_VARIATION = 0.6;

// The sines of the slopes between which rapids turn to a fall, which is white, in upright streaks.
const float FALL_START_SLOPE = 0.55;
const float FALL_FULL_SLOPE = 0.85;
const vec2 STREAK_SIZE = vec2(0.7, 16.0);
const float FALL_FOAM = 0.68;
const float FALL_FOAM_VARIATION = 0.55;
const vec3 FALL_BRIGHTENING = vec3(1.0, 1.15, 1.3);

// Surf begins at this depth, and is thickest by the water's edge, where the water itself fades out.
const float SURF_DEPTH = 0.7;
const float EDGE_DEPTH = 0.15;

// Returns the light that comes up out of the water.
vec3 water_body(WaterKind kind, vec3 point, float depth) {
    float deepness = smoothstep(DARKENING_START_DEPTH, DARKENING_END_DEPTH, depth);
    vec3 body = mix(kind.shallow_colour, DEEP_COLOUR, deepness);

    float sun_fraction = sample_grid(ground_light, point.xz).b;
    float bed_light = BED_IN_SHADOW + BED_SUNLIT_GAIN * sun_fraction;
    body *= mix(bed_light, 1.0, smoothstep(BED_SHADOW_FULL_DEPTH, BED_SHADOW_GONE_DEPTH, depth));
    return body * (SCATTERED_SKYLIGHT * skylight + BODY_SUNLIGHT * sunlight * to_sun.y);
}

// Returns the foam cover, from 0 to 1: surf in the shallows, or rapids on a slope.
float foam_cover(WaterKind kind, vec3 calm_normal, vec2 ripple, float depth) {
    float steepness = smoothstep(CALM_SLOPE, RAPIDS_SLOPE, length(calm_normal.xz));
    float rapids = steepness * (RAPIDS_FOAM + RAPIDS_FOAM_VARIATION * ripple.y);
    float surf = kind.surf * smoothstep(SURF_DEPTH, EDGE_DEPTH, depth + ripple.x * 0.5);
    return max(surf, rapids);
}

// Returns how much of a waterfall a surface is, from 0 to 1.
float fall_share(vec3 calm_normal) {
    return smoothstep(FALL_START_SLOPE, FALL_FULL_SLOPE, length(calm_normal.xz));
}

float fall_foam(vec3 point, vec3 calm_normal) {
    vec2 sideways = normalize(vec2(-calm_normal.z, calm_normal.x) + 1e-6);
    // The direction is rounded, since a slight turn of it would shift the streaks far along.
    vec2 on_face = vec2(dot(point.xz, round(sideways)), point.y) / STREAK_SIZE;
    float streaks = value_noise(on_face) + value_noise(on_face / 3.1);
    return clamp(FALL_FOAM + FALL_FOAM_VARIATION * streaks, 0.0, 1.0);
}

// Shades water. RGB is the water's colour on screen, and A is how much of its bed it hides.
// `calm_normal` is the surface's normal without ripples.
vec4 shade_water(WaterKind kind, vec3 point, vec3 calm_normal, float footprint, float depth) {
    vec2 ripple = vec2(
        value_noise(point.xz / FIRST_RIPPLE_SIZE),
        value_noise(point.zx / SECOND_RIPPLE_SIZE + SECOND_RIPPLE_NOISE_OFFSET)
    );
    vec2 tilt = ripple * RIPPLE_SLOPE * smoothstep(RIPPLES_GONE_AT, RIPPLES_FULL_AT, footprint);
    vec3 normal = normalize(calm_normal + vec3(tilt.x, 0.0, tilt.y));

    // A ripple may mirror a ray downwards, where there is no sky.
    vec3 direction = normalize(point - eye);
    vec3 mirrored = reflect(direction, normal);
    vec3 sky = sky_colour(vec3(mirrored.x, abs(mirrored.y), mirrored.z));
    float grazing = pow(1.0 - max(-dot(direction, normal), 0.0), 5.0);
    float reflectance = MIN_REFLECTANCE + GRAZING_REFLECTANCE * grazing;
    vec3 colour = mix(water_body(kind, point, depth), sky, reflectance);

    float foam = foam_cover(kind, calm_normal, ripple, depth);
    vec3 foam_colour = SCATTERED_SKYLIGHT * skylight + FOAM_SUNLIGHT * sunlight;
    float fall = fall_share(calm_normal);
    foam = mix(foam, fall_foam(point, calm_normal), fall);
    colour = mix(colour, foam_colour * mix(vec3(1.0), FALL_BRIGHTENING, fall), foam);

    float absorbed = 1.0 - exp(-depth / kind.clarity);
    float opacity = max(absorbed, foam) * smoothstep(0.0, EDGE_DEPTH, depth);
    return vec4(to_display(through_haze(colour, point)), opacity);
}
