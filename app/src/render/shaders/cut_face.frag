// The side of a world that is cut as a block: water, a skin of soil, and beds of rock.
in vec3 point;

void main() {
    float unit = max(world_size.x, world_size.y) / 500.0, along = (point.x + point.z) / unit;
    float depth = (sample_grid(ground_heights, point.xz).r - point.y) / unit;
    // The beds are folded, and rise a little under high ground.
    float bed = 0.7 * point.y / unit - 0.3 * depth + 3.0 * value_noise(vec2(along / 45.0, 0.0));
    float shade = value_noise(vec2(along / 90.0, bed / 2.2)) + 0.45 * value_noise(vec2(along / 25.0, bed / 0.6));
    vec3 rock = mix(vec3(0.47, 0.39, 0.32), vec3(0.68, 0.6, 0.49), 0.5 + 0.75 * shade);
    vec3 colour = mix(vec3(0.36, 0.28, 0.2), rock, smoothstep(0.5, 1.6, depth));
    if (depth < 0.0 && point.y <= sea_level) {
        colour = mix(vec3(0.28, 0.55, 0.63), vec3(0.16, 0.36, 0.52), smoothstep(0.0, 8.0, (sea_level - point.y) / unit));
    }
    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
    pixel = vec4(to_screen(hazed(to_linear(colour) * light_on(point, normal, 0.7, 1.0), point)), 1.0);
}
