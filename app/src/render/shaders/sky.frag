// Shades the sky, with the sun's disc and one flat layer of cloud. light.glsl is prepended to this
// file.

in vec2 ndc;

// The cosines of the angles from the sun between which its disc's edge lies.
const float SUN_OUTER_COSINE = 0.9994;
const float SUN_INNER_COSINE = 0.9997;
const float SUN_BRIGHTNESS = 4.0;

// Bends the layer down, so that it does not stretch without end at the horizon.
const float CLOUD_CURVATURE = 0.12;
const float CLOUD_FREQUENCY = 1.6;
// The noise at which cloud begins, and at which it is thickest.
const float CLOUD_THIN_NOISE = 0.08;
const float CLOUD_THICK_NOISE = 0.45;
// Cloud fades in between these heights of a unit direction.
const float CLOUD_LOWEST = 0.02;
const float CLOUD_FULL = 0.25;
const float CLOUD_OPACITY = 0.85;
// A cloud's colour is a blend of these two lights.
const float CLOUD_HAZE = 0.6;
const float CLOUD_SUNLIGHT = 0.42;

// Sums three octaves of noise. Their frequencies are not quite doubled, so that their lattices do
// not line up.
float fractal_noise(vec2 point) {
    return value_noise(point)
        + 0.5 * value_noise(point * 2.1 + 5.0)
        + 0.25 * value_noise(point * 4.7);
}

// Returns the cloud cover in a direction, from 0 for clear sky to 1.
float cloud_cover(vec3 direction) {
    vec2 on_layer = direction.xz / (abs(direction.y) + CLOUD_CURVATURE) * CLOUD_FREQUENCY;
    float thickness = smoothstep(CLOUD_THIN_NOISE, CLOUD_THICK_NOISE, fractal_noise(on_layer));
    return thickness * smoothstep(CLOUD_LOWEST, CLOUD_FULL, direction.y);
}

void main() {
    vec3 direction = view_ray(ndc);
    float cover = cloud_cover(direction);

    float disc = smoothstep(SUN_OUTER_COSINE, SUN_INNER_COSINE, dot(direction, to_sun));
    vec3 clear = sky_colour(direction) + SUN_BRIGHTNESS * sunlight * disc;
    vec3 cloud = CLOUD_HAZE * haze + CLOUD_SUNLIGHT * sunlight;
    frag_colour = vec4(to_display(mix(clear, cloud, CLOUD_OPACITY * cover)), 1.0);
}
