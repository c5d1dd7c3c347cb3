// Averages the occlusion over the 4 x 4 texels of its dither, leaving out other surfaces.

uniform sampler2D occlusion;

out vec2 openness_and_range;

// A texel whose range differs by this share lies on another surface.
const float MAX_RANGE_DIFFERENCE = 0.04;

void main() {
    ivec2 centre = ivec2(gl_FragCoord.xy);
    ivec2 last = textureSize(occlusion, 0) - 1;
    float range = texelFetch(occlusion, centre, 0).g;
    float sum = 0.0;
    float total = 0.0;
    for (int y = -2; y < 2; y++) {
        for (int x = -2; x < 2; x++) {
            vec2 texel = texelFetch(occlusion, clamp(centre + ivec2(x, y), ivec2(0), last), 0).rg;
            float weight = ramp(MAX_RANGE_DIFFERENCE, 0.0, abs(texel.g / range - 1.0));
            sum += texel.r * weight;
            total += weight;
        }
    }
    openness_and_range = vec2(sum / total, range);
}
