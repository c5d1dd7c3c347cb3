// Stretches a texture over the viewport.

uniform sampler2D source;

in vec2 ndc;

out vec4 frag_colour;

void main() {
    frag_colour = texture(source, ndc * 0.5 + 0.5);
}
