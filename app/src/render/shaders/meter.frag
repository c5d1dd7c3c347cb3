// Meters the whole picture into one texel: the factor by which an eye would open in its shade.

uniform sampler2D picture;

out float adaptation;

const int SAMPLES_ACROSS = 24;
// A picture with this mean luminance or more is left as it is.
const float BRIGHT_ENOUGH = 0.25;
// The power of the shortfall that is made up, and the most that it comes to.
const float ADAPTATION = 0.55;
const float MAX_ADAPTATION = 2.2;

void main() {
    float sum = 0.0;
    for (int y = 0; y < SAMPLES_ACROSS; y++) {
        for (int x = 0; x < SAMPLES_ACROSS; x++) {
            vec2 uv = (vec2(x, y) + 0.5) / float(SAMPLES_ACROSS);
            sum += min(dot(textureLod(picture, uv, 0.0).rgb, LUMINANCE), 1.0);
        }
    }
    float mean = max(sum / float(SAMPLES_ACROSS * SAMPLES_ACROSS), 1e-4);
    // In steps, so that a ripple or a leaf does not change the whole picture.
    adaptation = clamp(round(pow(BRIGHT_ENOUGH / mean, ADAPTATION) * 50.0) / 50.0, 1.0, MAX_ADAPTATION);
}
