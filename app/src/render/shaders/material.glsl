// Prepended to the fragment shaders that follow object.vert. It holds the material's properties, and
// reads its images.

// The designer's imported images.
uniform sampler2DArray images;

// In repeats of the material's images.
in vec2 surface_uv;
// The square of the vertex's sRGB colour, and its alpha.
in vec4 vertex_tint;
// The colour in sRGB, and the opacity.
flat in vec4 base_colour;
// The layers of the colour, normal, roughness and emission images, counted from 1 with 0 for none.
flat in vec4 layers;
// The light that it gives off. If W is not 0, the surface is lit by that much white light alone.
flat in vec4 own_light;
// Metal, roughness, the alpha cut-off (below 0 if alpha does not count), and 1 if it is two-sided.
flat in vec4 finish;
// How U and V wrap, the index of the built-in pattern, and 1 if it is blended.
flat in vec4 sampling;

const float WRAP_CLAMP = 1.0;
const float WRAP_MIRROR = 2.0;

// The texture array repeats, so the other ways to wrap are done here.
float wrapped(float coordinate, float mode, float margin) {
    if (mode == WRAP_MIRROR) {
        coordinate = 1.0 - abs(mod(coordinate, 2.0) - 1.0);
    }
    return mode >= WRAP_CLAMP ? clamp(coordinate, margin, 1.0 - margin) : coordinate;
}

vec4 sample_image(float layer) {
    float margin = 0.5 / float(textureSize(images, 0).x);
    vec2 uv = vec2(wrapped(surface_uv.x, sampling.x, margin), wrapped(surface_uv.y, sampling.y, margin));
    return texture(images, vec3(uv, layer - 1.0));
}

// Returns the surface's alpha, given its colour image's.
float surface_alpha(float image_alpha) {
    return base_colour.a * vertex_tint.a * image_alpha;
}

bool is_hole(float alpha) {
    return alpha < finish.z;
}
