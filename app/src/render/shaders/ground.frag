uniform sampler2D ground_colours, ground_detail, wash;
uniform float detail_strength, detail_span;
in vec3 point;

void main() {
    vec4 land = sample_grid(ground_light, point.xz);
    vec2 lean = land.rg * 2.0 - 1.0;
    vec3 normal = vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y);
    // Each size of grain fades out before it is smaller than a pixel.
    float footprint = length(fwidth(point.xz));
    float grain = 0.12 * value_noise(point.xz / 3.1) * smoothstep(4.0, 1.0, footprint)
        + 0.1 * value_noise(point.xz / 0.45) * smoothstep(0.6, 0.1, footprint);
    vec3 colour = texture(ground_colours, map_uv(point.xz)).rgb * (1.0 + grain);
    // Over its own mean, so that far ground keeps its colour.
    vec3 mean = max(textureLod(ground_detail, vec2(0.5), 16.0).rgb, 0.02);
    vec4 detail = texture(ground_detail, vec2(point.x, -point.z) / detail_span);
    colour *= mix(vec3(1.0), detail.rgb / mean, detail_strength * detail.a);
    vec4 tint = sample_grid(wash, point.xz);
    vec3 albedo = to_linear(colour * (1.0 - tint.a) + tint.rgb);
    pixel = vec4(to_screen(hazed(albedo * light_on(point, normal, land.b, land.a), point)), 1.0);
}
