// Turns light into the colours of the screen: the lens's blur, the glow, and a filmic curve.

// Alpha is the range.
uniform sampler2D picture;
uniform sampler2D glow;
uniform float exposure;
// One texel, from meter.frag. It counts less at night, which should stay dark.
uniform sampler2D adaptation;
uniform float night;
// The range that is sharp, and the radius by which the horizon is blurred, in pixels.
uniform float focus_range;
uniform float blur_px;

in vec2 ndc;

out vec4 frag_colour;

const int BLUR_SAMPLES = 64;
const float GLOW_STRENGTH = 0.4;

const float MIDDLE_GREY = 0.18;
const float CONTRAST = 1.16;
// The higher this is, the later and the more sharply highlights are compressed.
const float SHOULDER = 2.2;
// How far a highlight keeps its hue, where film would bleach it.
const float HUE_KEPT = 0.35;
// Film mutes strong greens towards olive, which keeps sunlit grass from glaring.
const float GREEN_MUTING = 0.46;
const vec3 MUTED_GREEN = vec3(0.9, 0.82, 0.5);
const float GAMMA = 2.2;

// Returns the radius of the disc that a point is spread over. Near things are capped at the horizon's.
float confusion_px(float range) {
    return blur_px * min(abs(1.0 - focus_range / range), 1.0);
}

// Gathers the light of every point whose disc covers this pixel.
vec3 through_lens(ivec2 pixel) {
    vec4 centre = texelFetch(picture, pixel, 0);
    ivec2 last = textureSize(picture, 0) - 1;
    float dither = pixel_dither(pixel);
    vec3 sum = centre.rgb;
    float count = 1.0;
    for (int index = 0; index < (blur_px > 0.0 ? BLUR_SAMPLES : 0); index++) {
        float away_px = blur_px * sqrt((float(index) + dither) / float(BLUR_SAMPLES));
        float angle = (float(index) + dither) * GOLDEN_ANGLE;
        ivec2 step_px = ivec2(round(vec2(cos(angle), sin(angle)) * away_px));
        vec4 other = texelFetch(picture, clamp(pixel + step_px, ivec2(0), last), 0);
        // What lies behind cannot spread over something sharper.
        float radius_px = confusion_px(other.a);
        if (other.a > centre.a) {
            radius_px = min(radius_px, 2.0 * confusion_px(centre.a));
        }
        sum += mix(sum / count, other.rgb, ramp(away_px - 0.5, away_px + 0.5, radius_px));
        count += 1.0;
    }
    return sum / count;
}

vec3 compressed(vec3 light) {
    return light / pow(1.0 + pow(light, vec3(SHOULDER)), vec3(1.0 / SHOULDER));
}

vec3 filmic(vec3 light) {
    light = MIDDLE_GREY * pow(max(light, 1e-6) / MIDDLE_GREY, vec3(CONTRAST));
    float greenness = ramp(0.0, 0.6, (light.g - max(light.r, light.b)) / light.g);
    light = mix(light, dot(light, LUMINANCE) * MUTED_GREEN, GREEN_MUTING * greenness);
    float peak = max(light.r, max(light.g, light.b));
    return mix(compressed(light), light / peak * compressed(vec3(peak)), HUE_KEPT);
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 light = through_lens(pixel) + GLOW_STRENGTH * textureLod(glow, ndc * 0.5 + 0.5, 0.0).rgb;
    float opening = exposure * mix(texelFetch(adaptation, ivec2(0), 0).r, 1.0, night);
    vec3 srgb = pow(filmic(light * opening), vec3(1.0 / GAMMA));
    // The dither keeps the sky free of bands.
    frag_colour = vec4(srgb + (pixel_dither(pixel) - 0.5) / 255.0, dot(srgb, LUMINANCE));
}
