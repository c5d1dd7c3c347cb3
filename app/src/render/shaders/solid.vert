// A mesh of which only the positions matter: the ground, its cut faces, and shadow casters.

uniform mat4 clip_from_world;
// The world position that the mesh's positions are measured from.
uniform vec3 origin;

in vec3 position;

out vec3 world_position;

void main() {
    world_position = origin + position;
    gl_Position = clip_from_world * vec4(world_position, 1.0);
}
