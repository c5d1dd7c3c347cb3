// The outputs of the surface pass's fragment shaders.

layout(location = 0) out vec4 first_layer;
layout(location = 1) out vec4 second_layer;
layout(location = 2) out vec4 third_layer;

void keep(Surface surface) {
    pack_surface(surface, first_layer, second_layer, third_layer);
}

// Returns the normal of the flat triangle that this pixel lies on.
vec3 face_normal(vec3 offset) {
    return normalize(cross(dFdx(offset), dFdy(offset)));
}
