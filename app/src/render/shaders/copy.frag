uniform sampler2D picture;
in vec2 screen;
out vec4 pixel;

void main() {
    pixel = texture(picture, screen * 0.5 + 0.5);
}
