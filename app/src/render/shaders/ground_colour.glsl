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

vec3 washed(vec3 colour, vec2 xz) {
    vec4 tint = sample_grid(wash, xz);
    return colour * (1.0 - tint.a) + tint.rgb;
}
