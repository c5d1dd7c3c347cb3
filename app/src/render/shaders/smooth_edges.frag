// Smooths stepped edges, by blurring each along its own direction. Alpha holds the luminance.

uniform sampler2D source;

in vec2 ndc;

out vec4 frag_colour;

// The differences in luminance at which an edge starts to be smoothed, and is in full.
const vec2 EDGE_CONTRASTS = vec2(0.04, 0.12);
// The farthest that a nearly level or upright edge is followed, in pixels.
const float MAX_REACH_PX = 2.5;

vec4 texel(vec2 step_px) {
    return textureLod(source, ndc * 0.5 + 0.5 + step_px / vec2(textureSize(source, 0)), 0.0);
}

void main() {
    vec4 centre = texel(vec2(0.0));
    vec4 around = vec4(texel(vec2(-0.5, -0.5)).a, texel(vec2(0.5, -0.5)).a, texel(vec2(-0.5, 0.5)).a, texel(vec2(0.5)).a);
    vec2 rise = vec2(dot(around, vec4(-1, 1, -1, 1)), dot(around, vec4(-1, -1, 1, 1)));
    vec2 along = normalize(vec2(-rise.y, rise.x) + 1e-6);
    float reach_px = min(0.4 / max(min(abs(along.x), abs(along.y)), 1e-3), MAX_REACH_PX);

    vec4 near = texel(along * reach_px * 0.4) + texel(-along * reach_px * 0.4);
    vec4 far = texel(along * reach_px) + texel(-along * reach_px);
    // Far samples that differ more than the two sides of the edge have left it.
    vec4 smoothed = abs(far.a - near.a) > length(rise) ? near / 2.0 : (near + far) / 4.0;
    frag_colour = vec4(mix(centre, smoothed, ramp(EDGE_CONTRASTS.x, EDGE_CONTRASTS.y, length(rise))).rgb, 1.0);
}
