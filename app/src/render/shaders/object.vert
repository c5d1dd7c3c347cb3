// The vertex shader for buildings, streets, trees and props, and with COVER for each copy of a
// piece of ground cover. It looks each vertex's material up in the table that gpu/materials.rs
// makes. material.glsl documents the outputs.

// The offset that the mesh's positions are measured from.
uniform vec3 origin;
uniform sampler2D materials;

in vec3 position;
in vec3 normal;
in vec2 uv;
in uvec4 colour;
in uvec2 material_and_level;

out vec3 offset;
out vec3 vertex_normal;
out vec2 surface_uv;
out vec4 vertex_tint;
flat out vec4 base_colour;
flat out vec4 layers;
flat out vec4 own_light;
flat out vec4 finish;
flat out vec4 sampling;
flat out vec4 traits;
flat out int level_of_detail;
flat out int is_indoors;

const int TEXELS_PER_MATERIAL = 6;
const int MATERIALS_PER_ROW = 256;
// Added to the level of a vertex that is inside a building.
const int INDOORS = 256;

vec4 material_texel(int texel) {
    int index = int(material_and_level.x);
    // three-d stores the table's first row at the top.
    int row = textureSize(materials, 0).y - 1 - index / MATERIALS_PER_ROW;
    return texelFetch(materials, ivec2(index % MATERIALS_PER_ROW * TEXELS_PER_MATERIAL + texel, row), 0);
}

#ifdef COVER
// X and Z in the world, the heading, and the scale.
in vec4 planting;
// The distance at which the last cover has shrunk into the ground. Most goes sooner.
uniform float cover_reach;
uniform float takes_ground_colour;

const float NEAREST_REACH_SHARE = 0.3;
const float SHRINKING_START_SHARE = 0.7;
const float ROOT_DEPTH = 0.02;
// Makes up for the darkening by the pattern, and for the shade among the blades.
const float GROUND_COLOUR_GAIN = 0.99;

void plant() {
    vec3 root = vec3(planting.x, ground_height(planting.xy) - ROOT_DEPTH, planting.y);
    float random = fract(planting.z * 13.7);
    float reach = cover_reach * mix(NEAREST_REACH_SHARE, 1.0, random);
    float scale = planting.w * ramp(reach, SHRINKING_START_SHARE * reach, distance(root, eye));

    mat2 turn = mat2(cos(planting.z), -sin(planting.z), sin(planting.z), cos(planting.z));
    vec3 slope = ground_normal(root.xz);
    vec3 local = position * scale;
    local.xz = turn * local.xz;
    local.y -= dot(local.xz, slope.xz) / max(slope.y, 0.5);
    offset = root - eye + local;
    vertex_normal.xz = turn * normal.xz + slope.xz * normal.y;

    if (takes_ground_colour > 0.0) {
        vec3 ground = textureLod(ground_colours, map_uv(root.xz), 0.0).rgb
            * mottling(root.xz, 1e-3) * meadow(root.xz, 1e-3);
        base_colour.rgb *= washed(ground * GROUND_COLOUR_GAIN, root.xz) * (0.94 + 0.12 * fract(random * 31.0));
    }
}
#endif

void main() {
    base_colour = material_texel(0);
    layers = material_texel(1);
    own_light = material_texel(2);
    finish = material_texel(3);
    sampling = material_texel(4);
    traits = material_texel(5);

    vertex_normal = normal;
    surface_uv = uv / traits.x;
    // Squaring is near enough to decoding sRGB, for blending between the vertices.
    vec4 srgba = vec4(colour) / 255.0;
    vertex_tint = vec4(srgba.rgb * srgba.rgb, srgba.a);
    level_of_detail = int(material_and_level.y) % INDOORS;
    is_indoors = int(material_and_level.y) / INDOORS;
#ifdef COVER
    plant();
#else
    offset = origin + position;
#endif
    gl_Position = clip_from_offset * vec4(offset, 1.0);
}
