uniform mat4 clip_from_world;
// Its W is the triangle's level from 1, negated if the triangle is out of view.
in vec4 corner;
out vec3 point;
out vec3 weights;
flat out float level;

void main() {
    point = corner.xyz;
    weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    level = corner.w;
    gl_Position = clip_from_world * vec4(point, 1.0);
}
