uniform mat4 clip_from_world;
uniform vec3 origin;
in vec3 position;
out vec3 point;

void main() {
    point = origin + position;
    gl_Position = clip_from_world * vec4(point, 1.0);
}
