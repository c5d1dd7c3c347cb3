in vec3 point;
in vec3 weights;
flat in float level;

void main() {
    vec3 hue = 0.66 + 0.3 * cos(abs(level) * 0.62 + vec3(0.0, 2.1, 4.2));
    vec3 normal = normalize(cross(dFdx(point), dFdy(point)));
    vec3 from_sides = weights / fwidth(weights);
    float inside = smoothstep(0.0, 0.9, min(from_sides.x, min(from_sides.y, from_sides.z)));
    vec3 colour = level < 0.0 ? mix(vec3(0.3), hue, 0.15) : hue;
    pixel = vec4(colour * (0.72 + 0.33 * max(dot(normal, sun), 0.0)) * mix(0.4, 1.0, inside), 1.0);
}
