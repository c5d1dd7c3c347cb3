// The surfaces of rivers and lakes.

uniform mat4 clip_from_world;
// The world position that the mesh's positions are measured from.
uniform vec3 origin;
uniform vec3 eye;

in vec3 position;
in vec3 normal;
in vec2 uv;

out vec3 world_position;
out vec3 vertex_normal;
out vec2 river_uv;

// Water is drawn this fraction of the way towards the eye. Far ground may be a pixel or two too
// high, and would otherwise hide a river.
const float DEPTH_BIAS = 0.008;

void main() {
    world_position = origin + position;
    vertex_normal = normal;
    river_uv = uv;
    gl_Position = clip_from_world * vec4(mix(world_position, eye, DEPTH_BIAS), 1.0);
}
