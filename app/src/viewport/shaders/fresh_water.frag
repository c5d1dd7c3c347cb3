// Rivers and lakes. A river's place runs from -1 to 1 across it, and a lake's is 0.
in vec3 point;
in vec3 facing;
in vec2 place;

void main() {
    float depth = point.y - sample_grid(ground_heights, point.xz).r;
    float footprint = length(fwidth(point.xz));
    float is_river = step(1e-6, abs(place.x) + place.y);
    // A river is narrower than the grid can show, so its own width draws its banks.
    float across = abs(place.x) + 0.25 * value_noise(point.xz / 2.7) * smoothstep(2.0, 0.5, footprint);
    depth = mix(depth, 2.6 * smoothstep(1.0, 0.3, across) * smoothstep(-0.6, 0.0, depth), is_river);
    if (depth <= 0.0) {
        discard;
    }
    pixel = water(point, normalize(facing), footprint, depth, 0.0);
}
