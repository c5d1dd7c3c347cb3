// The surfaces of rivers and lakes.

in vec3 position;
in vec3 normal;
// See fresh_water.frag.
in vec4 course;

out vec3 offset;
out vec3 vertex_normal;
out vec4 on_river;

void main() {
    offset = position - eye;
    vertex_normal = normal;
    on_river = course;
    gl_Position = clip_from_offset * vec4(offset, 1.0);
}
