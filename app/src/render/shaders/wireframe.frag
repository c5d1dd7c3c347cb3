// Draws the ground's triangles with dark edges, each in a hue for its depth in ROAM's tree.
// Triangles outside the frustum that the mesh was refined for are grey.

in vec3 offset;
in vec3 barycentric;
// The triangle's depth in the tree, counted from 1, and negated if it is out of view.
flat in float signed_depth;

// A cosine palette. The phases put red, green and blue a third of a turn apart.
const float PALETTE_MEAN = 0.66;
const float PALETTE_AMPLITUDE = 0.3;
const float PALETTE_RADIANS_PER_DEPTH = 0.62;
const vec3 PALETTE_PHASES = vec3(0.0, 2.1, 4.2);

const vec3 OUT_OF_VIEW_GREY = vec3(0.3);
const float OUT_OF_VIEW_SATURATION = 0.15;

const float EDGE_WIDTH_PX = 0.9;
const float EDGE_BRIGHTNESS = 0.4;

const float AMBIENT = 0.72;
const float DIFFUSE = 0.33;

void main() {
    vec3 angles = abs(signed_depth) * PALETTE_RADIANS_PER_DEPTH + PALETTE_PHASES;
    vec3 hue = PALETTE_MEAN + PALETTE_AMPLITUDE * cos(angles);
    vec3 colour = signed_depth < 0.0 ? mix(OUT_OF_VIEW_GREY, hue, OUT_OF_VIEW_SATURATION) : hue;

    float light = AMBIENT + DIFFUSE * max(dot(face_normal(offset), to_sun), 0.0);

    vec3 to_edges_px = barycentric / fwidth(barycentric);
    float to_edge_px = min(to_edges_px.x, min(to_edges_px.y, to_edges_px.z));
    float inside = smoothstep(0.0, EDGE_WIDTH_PX, to_edge_px);

    vec3 emission = to_linear(colour * light * mix(EDGE_BRIGHTNESS, 1.0, inside));
    keep(Surface(vec3(0.0), UP, 1.0, 0.0, emission, KIND_LEAF));
}
