// Lights every pixel's surface, or draws the sky where there is none. Alpha is the range, for the
// depth of field.

// R is how open the surroundings are, and G is the range at which that was found.
uniform sampler2D occlusion;
uniform float has_occlusion;

out vec4 frag_colour;

// The most that half floats hold.
const float MAX_STORED_RANGE = 6e4;

// Enlarges the half-size occlusion, from those of its texels that lie on the same surface.
float openness_at(ivec2 pixel, float range) {
    ivec2 last = textureSize(occlusion, 0) - 1;
    float sum = 0.0;
    float total = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 texel = texelFetch(occlusion, min((pixel + ivec2(corner & 1, corner / 2)) / 2, last), 0).rg;
        float weight = 1.0 / (1e-3 + abs(texel.g / range - 1.0));
        sum += texel.r * weight;
        total += weight;
    }
    return sum / total;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float range = range_at(pixel);
    vec3 colour;
    if (range >= SKY_RANGE) {
        colour = whole_sky(normalize(ray_at(pixel)));
    } else {
        float openness = has_occlusion > 0.0 ? openness_at(pixel, range) : 1.0;
        colour = shade(surface_at(pixel), ray_at(pixel) * range, openness, pixel_dither(pixel));
    }
    frag_colour = vec4(colour, min(range, MAX_STORED_RANGE));
}
