// The sun, the sky with its one layer of cloud, and the haze.

// See `Daylight` in daylight.rs.
uniform vec3 to_sun;
uniform vec3 sunlight;
uniform vec3 skylight;
uniform vec3 haze;
uniform vec3 zenith;
uniform float night;
// The distance at which haze hides a little over half of a surface.
uniform float haze_distance;
// Moves the clouds, so that each world has its own.
uniform vec2 cloud_shift;

// How fast the haze gives way to the zenith's colour above the horizon.
const float SKY_FALLOFF = 5.5;
// What is seen far below the horizon, around a world that is drawn as a block.
const vec3 NADIR = vec3(0.2, 0.28, 0.4);
const float NADIR_DIRECTION_Y = -0.9;
const float SUN_GLOW_STRENGTH = 0.16;
const float SUN_GLOW_EXPONENT = 9.0;

// The cosines of the angles from the sun between which its disc's edge lies.
const float SUN_OUTER_COSINE = 0.99975;
const float SUN_INNER_COSINE = 0.99988;
const float SUN_BRIGHTNESS = 9.0;

// Bends the layer down, so that it does not stretch without end at the horizon.
const float CLOUD_CURVATURE = 0.16;
const float CLOUD_FREQUENCY = 1.5;
const float CLOUD_OCTAVE_STEP = 2.3;
// The noise at which cloud begins, and at which it is thickest.
const float CLOUD_THIN_NOISE = 0.1;
const float CLOUD_THICK_NOISE = 0.3;
// Cloud fades in between these heights of a unit direction.
const float CLOUD_LOWEST = 0.01;
const float CLOUD_FULL = 0.16;
// How much of the sunlight a cloud's brightest side gives back, and of the haze its dullest.
const float CLOUD_SUNLIGHT = 0.55;
const float CLOUD_HAZE = 0.7;

const float STAR_CELLS = 260.0;
const float STAR_RARITY = 0.992;

const float HAZE_QUADRATIC_DENSITY = 0.4;
const float HAZE_LINEAR_DENSITY = 0.03;
// Blue is scattered first, so the middle distance is bluer than the horizon.
const vec3 HAZE_SCATTERING = vec3(0.72, 0.92, 1.3);

vec3 sun_glow(vec3 direction) {
    return SUN_GLOW_STRENGTH * sunlight * pow(max(dot(direction, to_sun), 0.0), SUN_GLOW_EXPONENT);
}

// Returns the colour of the clear sky in a direction, without the sun's disc.
vec3 clear_sky(vec3 direction) {
    vec3 colour = mix(haze, zenith, 1.0 - exp(-SKY_FALLOFF * max(direction.y, 0.0)));
    colour = mix(colour, NADIR * skylight, ramp(0.0, NADIR_DIRECTION_Y, direction.y));
    return colour + sun_glow(direction);
}

// Puts the clouds in front of what lies in a direction. More octaves give them finer edges.
vec3 behind_clouds(vec3 colour, vec3 direction, int octaves) {
    vec2 point = direction.xz / (abs(direction.y) + CLOUD_CURVATURE) * CLOUD_FREQUENCY + cloud_shift;
    vec2 sunwards = to_sun.xz - normalize(direction.xz + 1e-6);
    float thickness = 0.0;
    float sunward_rise = 0.0;
    float amplitude = 1.0;
    for (int octave = 0; octave < octaves; octave++) {
        vec3 noise = sloped_noise(point) * amplitude;
        thickness += noise.x;
        sunward_rise += dot(noise.yz, sunwards);
        point = OCTAVE_TURN * point * CLOUD_OCTAVE_STEP + 5.0;
        sunwards = OCTAVE_TURN * sunwards;
        amplitude *= 0.48;
    }
    float cover = ramp(CLOUD_THIN_NOISE, CLOUD_THICK_NOISE, thickness)
        * ramp(CLOUD_LOWEST, CLOUD_FULL, direction.y);
    float lit = clamp(1.0 - 0.3 * sunward_rise - thickness, 0.15, 1.0);
    return mix(colour, CLOUD_HAZE * haze + CLOUD_SUNLIGHT * sunlight * lit, cover);
}

float stars(vec3 direction) {
    vec2 point = direction.xz / (1.0 + abs(direction.y)) * STAR_CELLS;
    float magnitude = ramp(STAR_RARITY, 1.0, hash(floor(point)));
    return magnitude * ramp(0.3, 0.0, length(fract(point) - 0.5)) * ramp(0.0, 0.3, direction.y);
}

vec3 whole_sky(vec3 direction) {
    float disc = ramp(SUN_OUTER_COSINE, SUN_INNER_COSINE, dot(direction, to_sun));
    vec3 lights = SUN_BRIGHTNESS * sunlight * disc + night * night * stars(direction);
    return behind_clouds(clear_sky(direction) + lights, direction, 5);
}

// Returns a surface's colour after the haze between it and the eye.
vec3 through_haze(vec3 colour, vec3 offset) {
    float depth = length(offset) / haze_distance;
    float density = depth * depth * HAZE_QUADRATIC_DENSITY + depth * HAZE_LINEAR_DENSITY;
    return mix(haze + sun_glow(normalize(offset)), colour, exp(-density * HAZE_SCATTERING));
}
