uniform sampler2DArray patterns, pictures;
uniform float glass, tints;
// The pixels across that it may be drawn in.
uniform vec2 columns;
in vec3 point;
in vec3 facing;
in vec2 place;
flat in vec4 finish;
flat in vec4 layers;

const vec3 LEVEL_TINTS[4] = vec3[](vec3(0.8, 0.1, 0.08), vec3(0.85, 0.6, 0.05), vec3(0.05, 0.55, 0.5), vec3(0.25, 0.15, 0.8));

vec4 picture(float layer) {
    return texture(pictures, vec3(place, layer - 1.0));
}

// Bends a normal by a picture, along the ways in which U and V grow.
vec3 bent(vec3 normal, vec3 by) {
    vec3 across = cross(dFdy(point), normal), down = cross(normal, dFdx(point));
    vec3 along_u = across * dFdx(place.x) + down * dFdy(place.x), along_v = across * dFdx(place.y) + down * dFdy(place.y);
    float scale = inversesqrt(max(max(dot(along_u, along_u), dot(along_v, along_v)), 1e-30));
    return normalize((along_u * by.x + along_v * by.y) * scale + normal * by.z);
}

void main() {
    float code = round(finish.a * 255.0);
    vec4 surface = layers.x > 0.0 ? picture(layers.x) : vec4(texture(patterns, vec3(place.x, -place.y, mod(code, 128.0))).rrr, 1.0);
    if (surface.a < 0.5 || gl_FragCoord.x < columns.x || gl_FragCoord.x > columns.y) {
        discard;
    }
    vec3 albedo = mix(to_linear(finish.rgb * surface.rgb), LEVEL_TINTS[min(int(layers.w), 3)], 0.8 * tints);
    vec3 normal = layers.y > 0.0 ? bent(normalize(facing), picture(layers.y).rgb * 2.0 - 1.0) : normalize(facing);
    // Less of the sky reaches an upright face where it meets the ground, and a face under the eaves.
    float above = abs(point.y - sample_grid(ground_heights, point.xz).r);
    float open = mix(0.62 + 0.38 * smoothstep(0.0, 4.0, above), 1.0, max(normal.y, 0.0)) * (1.0 + 0.35 * min(normal.y, 0.0));
    vec4 land = sample_grid(ground_light, point.xz);
    vec3 colour = albedo * (code >= 128.0 ? vec3(2.0) : light_on(point, normal, land.b, land.a * open));
    float gloss = layers.z > 0.0 ? 1.0 - picture(layers.z).g : code == glass ? 0.85 : 0.0;
    if (gloss > 0.05) {
        vec3 mirrored = reflect(normalize(point - eye), normal);
        float glint = pow(max(dot(mirrored, sun), 0.0), 4.0 + 200.0 * gloss * gloss) * land.b * unshadowed(point, normal);
        colour += gloss * gloss * (0.09 * sky(mirrored) + glint * sunlight);
    }
    if (code == glass) {
        colour += vec3(1.5, 0.85, 0.3) * night * smoothstep(-0.05, 0.1, value_noise(point.xz / 7.0 + floor(above / 3.0) * 17.0));
    }
    pixel = vec4(to_screen(hazed(colour, point)), 1.0);
}
