// Writes depth alone, and none in a material's holes. material.glsl is prepended to this file.

void main() {
    float colour_layer = layers.x;
    if (is_hole(surface_alpha(colour_layer > 0.0 ? sample_image(colour_layer).a : 1.0))) {
        discard;
    }
}
