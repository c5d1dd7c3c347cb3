// Gathers the light that is too bright for the screen into a small picture, or with BLURS spreads
// that picture along one axis.

uniform sampler2D source;
// The step between samples, in UV.
uniform vec2 stride;

in vec2 ndc;

out vec4 frag_colour;

const float GLOW_THRESHOLD = 1.1;
const float MAX_GLOW = 5.0;
const int BLUR_REACH = 7;

void main() {
    vec2 uv = ndc * 0.5 + 0.5;
    vec4 sum = vec4(0.0);
#ifdef BLURS
    for (int index = -BLUR_REACH; index <= BLUR_REACH; index++) {
        float weight = exp(-0.45 * abs(float(index)));
        sum += weight * vec4(textureLod(source, uv + stride * float(index), 0.0).rgb, 1.0);
    }
#else
    for (int index = 0; index < 16; index++) {
        vec3 light = textureLod(source, uv + stride * (vec2(index & 3, index / 4) - 1.5), 0.0).rgb;
        float peak = max(max(light.r, light.g), max(light.b, 1e-4));
        sum += vec4(light / peak * clamp(peak - GLOW_THRESHOLD, 0.0, MAX_GLOW), 1.0);
    }
#endif
    frag_colour = sum / sum.a;
}
