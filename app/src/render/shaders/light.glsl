// What every surface shares: a warm sun, a cool sky, shadows, haze and tone mapping. Lengths are metres.
uniform vec3 eye, sun, ahead, right, up, sunlight, skylight, haze, zenith;
uniform vec2 world_size;
uniform float sea_level, shadow_texel, haze_distance, is_island, night;
uniform mat4 shadow_from_world;
uniform sampler2D shadow_map, ground_light, ground_heights;
out vec4 pixel;

vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.305 + 0.682) + 0.013);
}

vec2 map_uv(vec2 at) {
    return vec2(at.x / world_size.x, 1.0 - at.y / world_size.y);
}

// For a map whose first and last samples lie on the world's edges.
vec4 sample_grid(sampler2D grid, vec2 at) {
    vec2 samples = vec2(textureSize(grid, 0));
    return texture(grid, (map_uv(at) * (samples - 1.0) + 0.5) / samples);
}

float hash(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell)) * uvec2(0x9e3779b1u, 0x85ebca6bu);
    uint mixed = bits.x ^ bits.y;
    return float(((mixed ^ (mixed >> 15)) * 0x2c1b3c6du) >> 8) / 16777216.0;
}

float value_noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    float north = mix(hash(cell), hash(cell + vec2(1, 0)), t.x);
    return mix(north, mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), t.x), t.y) - 0.5;
}

float unshadowed(vec3 point, vec3 normal) {
    vec3 seen = (shadow_from_world * vec4(point + (normal * 1.8 + sun) * shadow_texel, 1.0)).xyz;
    float inside = smoothstep(1.0, 0.88, max(abs(seen.x), abs(seen.y)));
    vec2 texel = (seen.xy * 0.5 + 0.5) * vec2(textureSize(shadow_map, 0));
    vec2 within = fract(texel);
    ivec2 last = textureSize(shadow_map, 0) - 1;
    float lit = 0.0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 weight = min(1.5 - abs(vec2(x, y) + 0.5 - within), 1.0);
            float blocker = texelFetch(shadow_map, clamp(ivec2(texel) + ivec2(x, y), ivec2(0), last), 0).r;
            lit += weight.x * weight.y * step(seen.z * 0.5 + 0.5, blocker);
        }
    }
    return mix(1.0, lit / 4.0, inside);
}

vec3 light_on(vec3 point, vec3 normal, float sun_share, float sky_share) {
    vec3 ambient = mix(vec3(0.52, 0.43, 0.32), vec3(0.42, 0.48, 0.6), normal.y * 0.5 + 0.5);
    return sunlight * max(dot(normal, sun), 0.0) * sun_share * unshadowed(point, normal) + ambient * skylight * sky_share;
}

vec3 sky(vec3 direction) {
    vec3 colour = mix(haze, zenith, 1.0 - exp(-4.0 * max(direction.y, 0.0)));
    colour = mix(colour, vec3(0.3, 0.4, 0.52) * skylight, smoothstep(0.0, -0.9, direction.y));
    return colour + 0.28 * sunlight * pow(max(dot(direction, sun), 0.0), 12.0);
}

vec3 hazed(vec3 colour, vec3 point) {
    float far = distance(point, eye) / haze_distance;
    return mix(haze, colour, exp(-far * far * 0.7 - far * 0.1));
}

vec3 to_screen(vec3 light) {
    vec3 mapped = light / sqrt(1.0 + 0.55 * light * light);
    return pow(mapped, vec3(1.0 / 2.2));
}
