// The colour of water, and how much of its bed it hides. Only the sea has surf.
vec4 water(vec3 point, vec3 level, float footprint, float depth, float surf) {
    vec3 direction = normalize(point - eye);
    vec2 ripple = vec2(value_noise(point.xz / vec2(9.0, 4.0)), value_noise(point.zx / vec2(3.0, 7.0) + 9.0));
    vec3 normal = normalize(level + vec3(ripple * 0.14 * smoothstep(6.0, 0.5, footprint), 0.0).xzy);
    vec3 shallow = mix(vec3(0.045, 0.23, 0.3), vec3(0.1, 0.5, 0.48), surf);
    vec3 body = mix(shallow, vec3(0.015, 0.14, 0.29), smoothstep(-4.0, 30.0, depth));
    body *= mix(0.7 + 0.3 * sample_grid(ground_light, point.xz).b, 1.0, smoothstep(2.0, 12.0, depth));
    body *= 0.6 * skylight + 0.42 * sunlight * sun.y;
    vec3 mirrored = reflect(direction, normal);
    float fresnel = 0.03 + 0.8 * pow(1.0 - max(-dot(direction, normal), 0.0), 5.0);
    vec3 colour = mix(body, sky(vec3(mirrored.x, abs(mirrored.y), mirrored.z)), fresnel);
    float rapids = smoothstep(0.1, 0.5, length(level.xz)) * (0.35 + 0.6 * ripple.y);
    float foam = max(0.55 * surf * smoothstep(0.7, 0.15, depth + ripple.x * 0.5), rapids);
    float cover = max(1.0 - exp(-depth / mix(0.8, 3.5, surf)), foam) * smoothstep(0.0, 0.15, depth);
    return vec4(to_screen(hazed(mix(colour, 0.6 * skylight + 0.35 * sunlight, foam), point)), cover);
}
