// Shades what can be seen through, over the finished picture behind it.

out vec4 frag_colour;

void main() {
    vec4 pattern = pattern_texel();
    vec4 texel = base_texel(pattern);
    Surface surface = material_surface(pattern, texel);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float alpha = surface_alpha(texel);
    if (is_left_out(alpha) || dot(offset, ray_forward) > range_at(pixel)) {
        discard;
    }
    frag_colour = vec4(shade(surface, offset, 1.0, pixel_dither(pixel)), alpha);
}
