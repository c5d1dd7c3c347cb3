in vec2 screen;

void main() {
    pixel = vec4(to_screen(sky(normalize(ahead + right * screen.x + up * screen.y))), 1.0);
}
