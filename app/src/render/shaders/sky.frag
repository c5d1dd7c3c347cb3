in vec2 screen;

void main() {
    vec3 direction = normalize(ahead + right * screen.x + up * screen.y);
    vec2 overhead = direction.xz / (abs(direction.y) + 0.12) * 1.6;
    float billow = value_noise(overhead) + 0.5 * value_noise(overhead * 2.1 + 5.0) + 0.25 * value_noise(overhead * 4.7);
    float cloud = smoothstep(0.08, 0.45, billow) * smoothstep(0.02, 0.25, direction.y);
    vec3 colour = sky(direction) + 4.0 * sunlight * smoothstep(0.9994, 0.9997, dot(direction, sun));
    pixel = vec4(to_screen(mix(colour, 0.6 * haze + 0.42 * sunlight, 0.85 * cloud)), 1.0);
}
