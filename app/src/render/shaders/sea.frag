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
    // Far from any shore it looks deep, even over a level plain that has only just been flooded.
    vec2 reach = vec2(0.01 * world_size.x, 0.0);
    vec2 rise = vec2(sample_grid(ground_heights, point.xz + reach).r - sample_grid(ground_heights, point.xz - reach).r,
        sample_grid(ground_heights, point.xz + reach.yx).r - sample_grid(ground_heights, point.xz - reach.yx).r);
    depth += 30.0 * smoothstep(0.3, 0.0, length(rise) / depth);
    depth += 400.0 * is_island * pow(smoothstep(0.04, 0.0, from_edge), 3.0);
    // Nearer by a pixel's worth, or the sea bed would show through at some of that pixel's samples.
    vec4 clip = clip_from_world * vec4(point - direction * min(footprint, 0.05 * distance(point, eye)), 1.0);
    gl_FragDepth = min(clip.z / clip.w * 0.5 + 0.5, 1.0);

    pixel = water(point, vec3(0.0, 1.0, 0.0), footprint, depth, 1.0);
}
