uniform mat4 clip_from_world;
uniform vec3 origin;
in vec3 position;
in vec3 normal;
in vec2 uv;
in uvec4 colour;
in uvec4 extra;
out vec3 point;
out vec3 facing;
out vec2 place;
// Its alpha holds the pattern's number, plus 128 if it glows.
flat out vec4 finish;
// The layers of its colour, normal and roughness pictures, from 1; and its level of detail.
flat out vec4 layers;

void main() {
    point = origin + position;
    facing = normal;
    place = uv;
    finish = vec4(colour) / 255.0;
    layers = vec4(extra);
    gl_Position = clip_from_world * vec4(point, 1.0);
}
