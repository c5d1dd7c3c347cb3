// Shades the sea. It is a plane that each pixel's ray is traced to, and not a mesh, so that around
// an island it reaches the horizon.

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

    float is_deep = ramp(SHALLOWS_DEPTH, OPEN_WATER_DEPTH, depth);
    float most_rise = mix(PLAIN_RISE_PER_DEPTH, SHORE_RISE_PER_DEPTH, is_deep);
    depth += OPEN_WATER_DEPTH * ramp(most_rise, 0.0, rise_per_depth);
    depth += OCEAN_DEPTH * is_island * pow(ramp(OCEAN_MARGIN_FRACTION, 0.0, to_edge), 3.0);
    return depth;
}

void main() {
    vec3 ray = view_ray(ndc);
    vec3 offset = ray * (sea_level - eye.y) / min(ray.y, MAX_RAY_Y);
    vec3 position = eye + offset;
    float footprint = water_footprint(offset);
    float to_edge = edge_distance(position.xz);
    float depth = sea_level - ground_height(position.xz);

    bool is_beyond_block = to_edge < 0.0 && is_island == 0.0;
    if (ray.y >= 0.0 || depth <= 0.0 || is_beyond_block) {
        discard;
    }

    vec2 slope = wave_slope(position, footprint);
    vec3 normal = normalize(UP - vec3(slope.x, 0.0, slope.y));
    draw_water(Water(offset, normal, apparent_depth(position.xz, depth, to_edge), 0.0, footprint), 0.0);
}
