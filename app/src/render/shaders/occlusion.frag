// Finds the ambient occlusion at half size, from how much of what lies around each pixel rises
// above its surface. R is the openness, and G the range.

out vec2 openness_and_range;

const int SAMPLES = 12;
// The radius that is searched grows with the range, so that a street is dark from the air as a
// corner is from near by.
const float NEAR_RADIUS = 2.2;
const float RADIUS_PER_RANGE = 0.024;
// As a share of the picture's height.
const float MAX_RADIUS_SHARE = 0.16;
// The sine of the least rise that counts.
const float MIN_RISE = 0.1;
const float STRENGTH = 4.2;
// A crown is all edges, and light passes through it.
const float LEAF_STRENGTH = 2.1;

// Near the eye a second, smaller search seats things on the ground and on walls.
const int CONTACT_SAMPLES = 6;
const float CONTACT_RADIUS = 0.75;
const float CONTACT_STRENGTH = 9.0;
const vec2 CONTACT_RANGES = vec2(35.0, 70.0);

// Returns the step to the neighbour along an axis that is more likely to be on the same surface.
vec3 surface_step(ivec2 pixel, vec3 centre, ivec2 axis) {
    vec3 forwards = offset_at(pixel + axis) - centre;
    vec3 backwards = centre - offset_at(pixel - axis);
    return dot(forwards, forwards) < dot(backwards, backwards) ? forwards : backwards;
}

// Returns how much of what lies within a radius rises above a point's surface, from 0 to 1.
float occlusion_within(float radius, int samples, ivec2 pixel, vec3 centre, vec3 normal) {
    float range = range_at(pixel);
    float radius_px = min(radius / (range * pixel_angle()), MAX_RADIUS_SHARE * float(textureSize(ranges, 0).y));
    float dither = pixel_dither(ivec2(gl_FragCoord.xy));
    float occluded = 0.0;
    for (int index = 0; index < samples; index++) {
        float share = (float(index) + fract(dither * 7.0)) / float(samples);
        float angle = float(index) * GOLDEN_ANGLE + 2.0 * PI * dither;
        vec2 step_px = vec2(cos(angle), sin(angle)) * (2.0 + radius_px * share * sqrt(share));
        vec3 to_sample = offset_at(pixel + ivec2(step_px)) - centre;
        float distance_away = length(to_sample) + 1e-6;
        float rise = max(dot(to_sample, normal) / distance_away - MIN_RISE, 0.0);
        occluded += rise * ramp(2.2 * radius, 0.6 * radius, distance_away);
    }
    return occluded / float(samples);
}

void main() {
    ivec2 pixel = 2 * ivec2(gl_FragCoord.xy);
    float range = range_at(pixel);
    vec3 centre = offset_at(pixel);
    vec3 normal = normalize(cross(surface_step(pixel, centre, ivec2(1, 0)), surface_step(pixel, centre, ivec2(0, 1))));

    bool is_leaf = kind_at(pixel) == KIND_LEAF;
    float radius = NEAR_RADIUS + RADIUS_PER_RANGE * range;
    float darkness = (is_leaf ? LEAF_STRENGTH : STRENGTH) * occlusion_within(radius, SAMPLES, pixel, centre, normal);
    if (range < CONTACT_RANGES.y && !is_leaf) {
        darkness += CONTACT_STRENGTH * ramp(CONTACT_RANGES.y, CONTACT_RANGES.x, range)
            * occlusion_within(CONTACT_RADIUS, CONTACT_SAMPLES, pixel, centre, normal);
    }
    openness_and_range = vec2(range < SKY_RANGE ? exp(-darkness) : 1.0, range);
}
