// The vertex shader for buildings, streets, trees and props. It looks each vertex's material up in
// the table that gpu/materials.rs makes. material.glsl documents the outputs.

uniform mat4 clip_from_world;
// The world position that the mesh's positions are measured from.
uniform vec3 origin;
uniform sampler2D materials;

in vec3 position;
in vec3 normal;
in vec2 uv;
in uvec4 colour;
in uvec2 material_and_level;

out vec3 world_position;
out vec3 vertex_normal;
out vec2 surface_uv;
out vec4 vertex_tint;
flat out vec4 base_colour;
flat out vec4 layers;
flat out vec4 own_light;
flat out vec4 finish;
flat out vec4 sampling;
flat out int level_of_detail;

const int TEXELS_PER_MATERIAL = 6;
const int MATERIALS_PER_ROW = 256;

vec4 material_texel(int texel) {
    int index = int(material_and_level.x);
    // three-d stores the table's first row at the top.
    int row = textureSize(materials, 0).y - 1 - index / MATERIALS_PER_ROW;
    return texelFetch(materials, ivec2(index % MATERIALS_PER_ROW * TEXELS_PER_MATERIAL + texel, row), 0);
}

void main() {
    base_colour = material_texel(0);
    layers = material_texel(1);
    own_light = material_texel(2);
    finish = material_texel(3);
    sampling = material_texel(4);
    float span = material_texel(5).x;

    world_position = origin + position;
    vertex_normal = normal;
    surface_uv = uv / span;
    // Squaring is near enough to decoding sRGB, for blending between the vertices.
    vec4 srgba = vec4(colour) / 255.0;
    vertex_tint = vec4(srgba.rgb * srgba.rgb, srgba.a);
    level_of_detail = int(material_and_level.y);
    gl_Position = clip_from_world * vec4(world_position, 1.0);
}
