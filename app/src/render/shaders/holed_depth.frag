// Writes depth alone, and none in a material's holes.

void main() {
    if (is_left_out(surface_alpha(base_texel(pattern_texel())))) {
        discard;
    }
}
