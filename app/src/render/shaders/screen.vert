// A triangle that covers the viewport, on the far plane.

in vec2 corner;

// From -1 to 1 across the viewport, rightwards and upwards.
out vec2 ndc;

void main() {
    ndc = corner;
    gl_Position = vec4(corner, 1.0, 1.0);
}
