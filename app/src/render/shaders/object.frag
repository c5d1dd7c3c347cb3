// Keeps the surfaces of buildings, streets, trees, props and cover. Only with HOLES can it leave a
// pixel out, since that keeps the GPU from skipping hidden ones early.

void main() {
    vec4 pattern = pattern_texel();
    vec4 texel = base_texel(pattern);
    Surface surface = material_surface(pattern, texel);
#ifdef HOLES
    if (is_left_out(surface_alpha(texel))) {
        discard;
    }
#endif
    keep(surface);
}
