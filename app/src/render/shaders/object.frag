// Keeps the surfaces of buildings, streets, trees, props and cover. Only with HOLES can it leave a
// pixel out, since that keeps the GPU from skipping hidden ones early.

// A card that is seen this nearly edge on is thinned away, out to this distance.
const vec2 EDGE_ON_COSINES = vec2(0.08, 0.3);
const float STREAK_REACH = 120.0;

// Returns a factor for a leaf card's alpha. Edge on, its picture would be drawn out into streaks.
float unstreaked() {
    float facing = abs(dot(normalize(cross(dFdx(offset), dFdy(offset))), normalize(offset)));
    float thinned = ramp(EDGE_ON_COSINES.x, EDGE_ON_COSINES.y, facing);
    return int(traits.y) == KIND_LEAF ? mix(thinned, 1.0, ramp(0.0, STREAK_REACH, length(offset))) : 1.0;
}

void main() {
    vec4 pattern = pattern_texel();
    vec4 texel = base_texel(pattern);
    Surface surface = material_surface(pattern, texel);
#ifdef HOLES
    if (is_left_out(surface_alpha(texel) * unstreaked())) {
        discard;
    }
#endif
    keep(surface);
}
