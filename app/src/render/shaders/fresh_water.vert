uniform mat4 clip_from_world;
uniform vec3 origin, eye;
in vec3 position;
in vec3 normal;
in vec2 uv;
out vec3 point;
out vec3 facing;
out vec2 place;

void main() {
    point = origin + position;
    facing = normal;
    place = uv;
    // Drawn a little nearer than it is, or far ground, which may be a pixel or two too high, would hide a river.
    gl_Position = clip_from_world * vec4(mix(point, eye, 0.008), 1.0);
}
