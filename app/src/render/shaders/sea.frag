// Shades the sea. It is a plane that each pixel's ray is traced to, and not a mesh, so that around
// an island it reaches the horizon. light.glsl and water.glsl are prepended to this file.

uniform mat4 clip_from_world;

in vec2 ndc;

// Keeps the trace finite for a ray that does not point down.
const float MAX_RAY_Y = -1e-5;

// Open water looks deep, even over a level plain that has only just been flooded. Water counts as
// open where its bed rises little, for its depth, across this fraction of the world each way.
const float SHORE_SEARCH_FRACTION = 0.01;
const float SHORE_RISE_PER_DEPTH = 0.3;
const float OPEN_WATER_DEPTH = 30.0;
// In the shallows only a quite level bed counts, or else each sandbank's hollow would be a dark blot.
const float SHALLOWS_DEPTH = 12.0;
const float PLAIN_RISE_PER_DEPTH = 0.01;

// An island's sea deepens over this outer fraction of the world, which hides the world's edge.
const float OCEAN_MARGIN_FRACTION = 0.04;
const float OCEAN_DEPTH = 400.0;

// The most that the surface is moved towards the eye, as a fraction of its distance.
const float MAX_DEPTH_BIAS = 0.05;

// Returns the distance to the world's nearest edge, as a fraction of the world. It is negative
// outside.
float edge_distance(vec2 xz) {
    vec2 to_edges = min(xz, world_size - xz) / world_size;
    return min(to_edges.x, to_edges.y);
}

// Returns the depth to shade with, which is exaggerated in open water and near the world's edge.
float apparent_depth(vec2 xz, float depth, float to_edge) {
    vec2 east = vec2(SHORE_SEARCH_FRACTION * world_size.x, 0.0);
    vec2 south = east.yx;
    vec4 around = vec4(
        ground_height(xz + east), ground_height(xz - east),
        ground_height(xz + south), ground_height(xz - south)
    );
    float rise_per_depth = length(around - (sea_level - depth)) / depth;

    float is_deep = smoothstep(SHALLOWS_DEPTH, OPEN_WATER_DEPTH, depth);
    float most_rise = mix(PLAIN_RISE_PER_DEPTH, SHORE_RISE_PER_DEPTH, is_deep);
    depth += OPEN_WATER_DEPTH * smoothstep(most_rise, 0.0, rise_per_depth);
    depth += OCEAN_DEPTH * is_island * pow(smoothstep(OCEAN_MARGIN_FRACTION, 0.0, to_edge), 3.0);
    return depth;
}

// Returns the value for the depth buffer. It is nearer by a pixel's footprint, or else the sea bed
// would show through at some of that pixel's samples.
float biased_frag_depth(vec3 point, vec3 direction, float footprint) {
    float bias = min(footprint, MAX_DEPTH_BIAS * distance(point, eye));
    vec4 clip = clip_from_world * vec4(point - direction * bias, 1.0);
    return min(clip.z / clip.w * 0.5 + 0.5, 1.0);
}

void main() {
    vec3 direction = view_ray(ndc);
    vec3 point = eye + direction * (sea_level - eye.y) / min(direction.y, MAX_RAY_Y);
    float footprint = pixel_footprint(point);
    float to_edge = edge_distance(point.xz);
    float depth = sea_level - ground_height(point.xz);

    bool is_beyond_block = to_edge < 0.0 && is_island == 0.0;
    if (direction.y >= 0.0 || depth <= 0.0 || is_beyond_block) {
        discard;
    }

    depth = apparent_depth(point.xz, depth, to_edge);
    gl_FragDepth = biased_frag_depth(point, direction, footprint);
    frag_colour = shade_water(SEA_WATER, point, UP, footprint, depth);
}
