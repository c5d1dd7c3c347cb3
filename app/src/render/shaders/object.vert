// The vertex shader for buildings, streets, trees and props. Each vertex carries its material: see
// `PackedMaterial` in gpu/mesh.rs.

uniform mat4 clip_from_world;
// The world position that the mesh's positions are measured from.
uniform vec3 origin;

in vec3 position;
in vec3 normal;
in vec2 uv;
in uvec4 colour_and_pattern;
in uvec4 layers_and_level;

out vec3 world_position;
out vec3 vertex_normal;
out vec2 surface_uv;
// From 0 to 1: the colour in sRGB, then the pattern's code.
flat out vec4 material;
// The layers of the colour, normal and roughness images, then the level of detail.
flat out vec4 layers;

void main() {
    world_position = origin + position;
    vertex_normal = normal;
    surface_uv = uv;
    material = vec4(colour_and_pattern) / 255.0;
    layers = vec4(layers_and_level);
    gl_Position = clip_from_world * vec4(world_position, 1.0);
}
