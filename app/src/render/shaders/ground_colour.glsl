// The ground's colour before its materials, which the cover that grows on it shares. All of it is
// in sRGB.

uniform sampler2D ground_colours;
// A tint over the ground, with premultiplied alpha.
uniform sampler2D wash;

// Noise of these sizes makes the ground lighter and warmer here, and darker and cooler there.
const vec3 MOTTLING_SIZES = vec3(1.1, 4.3, 17.0);
const vec3 MOTTLING_TINT = vec3(0.15, 0.1, 0.07);

// Returns the factor for a point's colour, where a pixel covers `footprint`.
vec3 mottling(vec2 xz, float footprint) {
    float noise = 0.0;
    for (int octave = 0; octave < 3; octave++) {
        xz = OCTAVE_TURN * xz;
        noise += value_noise(xz / MOTTLING_SIZES[octave]) * resolved(MOTTLING_SIZES[octave], footprint);
    }
    return 1.0 + MOTTLING_TINT * noise;
}

// A meadow is a patchwork of lush and of seeding grass, with darker tussocks. These are their sizes,
// and the factors of their colours.
const vec3 PATCH_SIZES = vec3(61.0, 17.0, 4.7);
const vec3 LUSH_GRASS = vec3(0.83, 0.9, 0.9);
const vec3 SEEDING_GRASS = vec3(1.12, 1.02, 1.08);
const float TUSSOCK_SIZE = 1.9;
const vec3 TUSSOCK = vec3(0.76, 0.82, 0.8);

vec3 meadow(vec2 xz, float footprint) {
    float noise = 0.0;
    float amplitude = 1.0;
    for (int octave = 0; octave < 3; octave++) {
        xz = OCTAVE_TURN * xz + 19.0;
        noise += value_noise(xz / PATCH_SIZES[octave]) * amplitude * resolved(PATCH_SIZES[octave], footprint);
        amplitude *= 0.68;
    }
    float grain = value_noise(xz / TUSSOCK_SIZE) + 0.7 * value_noise(OCTAVE_TURN * xz / TUSSOCK_SIZE * 2.3);
    float sharp = resolved(TUSSOCK_SIZE, footprint);
    noise += 0.25 * grain * sharp;
    vec3 factor = mix(vec3(1.0), LUSH_GRASS, ramp(0.12, 0.22, noise));
    factor *= mix(vec3(1.0), SEEDING_GRASS, ramp(-0.1, -0.26, noise));
    return factor * mix(vec3(1.0), TUSSOCK, ramp(0.42, 0.52, grain + 0.4 * noise) * sharp);
}

vec3 washed(vec3 colour, vec2 xz) {
    vec4 tint = sample_grid(wash, xz);
    return colour * (1.0 - tint.a) + tint.rgb;
}
