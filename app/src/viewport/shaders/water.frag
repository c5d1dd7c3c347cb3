// The sea is traced and not meshed, so that around an island it reaches the horizon.
uniform mat4 clip_from_world;
in vec2 screen;

void main() {
    vec3 direction = normalize(ahead + right * screen.x + up * screen.y);
    vec3 point = eye + direction * (sea_level - eye.y) / min(direction.y, -1e-5);
    float footprint = length(fwidth(point.xz));
    vec2 inside = min(point.xz, world_size - point.xz) / world_size;
    float from_edge = min(inside.x, inside.y);
    float depth = sea_level - sample_grid(ground_heights, point.xz).r;
    if (direction.y >= 0.0 || depth <= 0.0 || (from_edge < 0.0 && is_island == 0.0)) {
        discard;
    }
    depth += 400.0 * is_island * pow(smoothstep(0.04, 0.0, from_edge), 3.0);
    // Nearer by a pixel's worth, or the sea bed would show through at some of that pixel's samples.
    vec4 clip = clip_from_world * vec4(point - direction * min(footprint, 0.05 * distance(point, eye)), 1.0);
    gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 1.0);

    vec2 ripple = vec2(value_noise(point.xz / vec2(9.0, 4.0)), value_noise(point.zx / vec2(3.0, 7.0) + 9.0));
    vec3 normal = normalize(vec3(ripple * 0.14 * smoothstep(6.0, 0.5, footprint), 1.0).xzy);
    vec3 body = mix(vec3(0.1, 0.5, 0.48), vec3(0.015, 0.14, 0.29), smoothstep(-4.0, 30.0, depth));
    body *= mix(0.7 + 0.3 * sample_grid(ground_light, point.xz).b, 1.0, smoothstep(2.0, 12.0, depth));
    vec3 mirrored = reflect(direction, normal);
    float fresnel = 0.03 + 0.8 * pow(1.0 - max(-dot(direction, normal), 0.0), 5.0);
    vec3 colour = mix(body, sky(vec3(mirrored.x, abs(mirrored.y), mirrored.z)), fresnel);
    float foam = 0.55 * smoothstep(0.7, 0.15, depth + ripple.x * 0.5);
    float cover = max(1.0 - exp(-depth / 3.5), foam) * smoothstep(0.0, 0.15, depth);
    pixel = vec4(to_screen(hazed(mix(colour, vec3(1.1), foam), point)), cover);
}
