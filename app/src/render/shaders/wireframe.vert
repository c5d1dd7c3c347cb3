// The ground's mesh as separate triangles, so that each corner can have a barycentric weight.

// XYZ is the world position. W is the triangle's depth in ROAM's tree, counted from 1, and negated
// if the triangle is out of view.
in vec4 corner;

out vec3 offset;
out vec3 barycentric;
flat out float signed_depth;

void main() {
    offset = corner.xyz - eye;
    barycentric = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    signed_depth = corner.w;
    gl_Position = clip_from_offset * vec4(offset, 1.0);
}
