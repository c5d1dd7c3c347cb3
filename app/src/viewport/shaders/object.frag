uniform sampler2DArray patterns;
uniform float pattern_span;
in vec3 point;
in vec3 facing;
in vec2 place;
flat in vec4 finish;

void main() {
    float code = round(finish.a * 255.0);
    float shade = texture(patterns, vec3(vec2(place.x, -place.y) / pattern_span, mod(code, 128.0))).r;
    vec3 albedo = to_linear(finish.rgb * shade), normal = normalize(facing);
    // Less of the sky reaches an upright face where it meets the ground.
    float above = abs(point.y - sample_grid(ground_heights, point.xz).r);
    float open = mix(0.62 + 0.38 * smoothstep(0.0, 4.0, above), 1.0, max(normal.y, 0.0));
    vec4 land = sample_grid(ground_light, point.xz);
    vec3 light = code >= 128.0 ? vec3(2.0) : light_on(point, normal, land.b, land.a * open);
    pixel = vec4(to_screen(hazed(albedo * light, point)), 1.0);
}
