// Turns the depth buffer into ranges. Each half of the buffer's values holds one slice of the view.

uniform sampler2D depths;
// The near and the far plane of the near slice, and then of the far one.
uniform vec4 slice_planes;

out float range;

void main() {
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    bool is_near = depth < 0.5;
    vec2 planes = is_near ? slice_planes.xy : slice_planes.zw;
    float to_far_plane = 2.0 * ((is_near ? 0.5 : 1.0) - depth);
    range = depth == 1.0 ? SKY_RANGE : 1.0 / mix(1.0 / planes.y, 1.0 / planes.x, to_far_plane);
}
