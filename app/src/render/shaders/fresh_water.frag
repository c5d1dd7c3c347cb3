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
    float is_open = smoothstep(-0.6, 0.0, depth), bank = 0.85 - 0.3 * smoothstep(2.0, 0.5, footprint);
    depth = mix(depth, 9.0 * pow(max(1.0 - across / (bank + 0.3), 0.0), 2.0) * is_open, is_river);
    vec4 surface = water(point, normalize(facing), footprint, max(depth, 0.0), 0.0);
    vec4 land = sample_grid(ground_light, point.xz);
    vec3 gravel = vec3(0.2, 0.17, 0.11) * (1.0 + 0.5 * value_noise(point.xz / 0.4) * smoothstep(0.5, 0.1, footprint));
    gravel = to_screen(hazed(gravel * light_on(point, vec3(0.0, 1.0, 0.0), land.b, land.a), point));
    float bed = mix(smoothstep(-0.35, 0.0, depth), smoothstep(1.0, 0.8, across) * is_open * smoothstep(8.0, 30.0, place.y), is_river) * 0.8;
    float cover = surface.a + bed * (1.0 - surface.a);
    float fade = mix(1.0, smoothstep(0.0, 12.0, place.y), is_river);
    pixel = vec4(mix(gravel, surface.rgb, surface.a / max(cover, 1e-4)), cover * fade);
}
