// A mesh of which only the positions matter: the ground, its cut faces, and shadow casters.

// The offset that the mesh's positions are measured from.
uniform vec3 origin;

in vec3 position;

out vec3 offset;

void main() {
    offset = origin + position;
    gl_Position = clip_from_offset * vec4(offset, 1.0);
}
