// Worldloom's runtime. cbindgen generates this file from integrations/c/src.
//
// - Every function returns a WlStatus. After an error, wl_error_message says why, and no output was written.
// - A handle is a number that is never 0 and never used twice. Give each to wl_release, in any order. One that is
//   released, null or of another kind is an error.
// - Text and arrays go into your own buffer. `capacity` and `*size` are in bytes, and a text's size counts its final
//   NUL. With a null buffer and a capacity of 0, only `*size` is written; it is also written if the buffer is too small.
// - Any other pointer must point to one value of its type, and a null one is an error.
// - Any thread may call any function. The library starts no thread, and opens no file.
// - Lengths are metres: +X is east, +Y up and +Z south. Triangles are anticlockwise from outside.

#ifndef WORLDLOOM_H
#define WORLDLOOM_H

#include <stddef.h>
#include <stdint.h>

#define WL_BUILDING 0

#define WL_STREET 1

#define WL_PROP 2

#define WL_NATURE 3

// It stays the same when the designer edits something else.
#define WL_TEXT_ID 0

#define WL_TEXT_GENERATOR 1

// The id of its town, or empty.
#define WL_TEXT_TOWN 2

// JSON with its `sockets` and `lights`, in world metres.
#define WL_TEXT_ATTACHMENTS 3

// JSON with its `rooms`, `doors`, `stairs`, `lights` and `sockets` indoors, in world metres.
#define WL_TEXT_INTERIOR 4

// A JSON list of boxes, convex hulls and triangles for a physics engine, in world metres.
#define WL_TEXT_COLLIDERS 5

// In place of a level: the inside of an enterable building, to be drawn with its level 0.
#define WL_LEVEL_INTERIOR 256

// In place of a level: its colliders as triangles, with those indoors.
#define WL_LEVEL_COLLIDERS 257

// The number of the ground's first material. The others follow it.
#define WL_FIRST_GROUND_MATERIAL 65536

#define WL_ALPHA_OPAQUE 0

#define WL_ALPHA_CUT_OUT 1

#define WL_ALPHA_BLEND 2

#define WL_WRAP_REPEAT 0

#define WL_WRAP_CLAMP 1

#define WL_WRAP_MIRROR 2

// In sRGB, with alpha.
#define WL_TEXTURE_COLOUR 0

// In tangent space, with green up.
#define WL_TEXTURE_NORMAL 1

// Green multiplies the roughness, and blue the metal.
#define WL_TEXTURE_ROUGHNESS 2

// In sRGB.
#define WL_TEXTURE_EMISSION 3

// Three floats for each vertex, measured from the mesh's origin.
#define WL_POSITIONS 0

// Three floats for each vertex.
#define WL_NORMALS 1

// Two floats for each vertex.
#define WL_UVS 2

// Four bytes for each vertex: red, green and blue in sRGB, and alpha.
#define WL_COLOURS 3

// Four floats for each vertex, by MikkTSpace. They are computed when they are copied.
#define WL_TANGENTS 4

// A uint16_t for each vertex. A triangle's three vertices have the same material.
#define WL_MATERIALS 5

// A byte for each vertex: its instance's level of detail.
#define WL_LEVELS 6

// Three uint32_t for each triangle.
#define WL_INDICES 7

// Three uint32_t for each draw call of a merged mesh: its material, first index and count of indices.
#define WL_PARTS 8

// Five floats for each copy of a mesh of ground cover: its position, its heading and its scale.
#define WL_COPIES 9

// How a call ended.
enum WlStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  WL_OK = 0,
  // A pointer is null, or a number is out of range.
  WL_BAD_ARGUMENT = 1,
  // A handle is null, released or of another kind.
  WL_BAD_HANDLE = 2,
  // The size that is needed has been written.
  WL_BUFFER_TOO_SMALL = 3,
  // The world is damaged or too new, or one of its generators exceeds a limit.
  WL_BAD_WORLD = 4,
  // A fault in the library.
  WL_INTERNAL_ERROR = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum WlStatus WlStatus;
#else
typedef uint32_t WlStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A world, a list of instances, a mesh, an image or a streamer.
typedef uint32_t WlHandle;

typedef WlHandle WlWorld;

typedef WlHandle WlImage;

typedef struct {
  uint32_t width;
  uint32_t height;
  uint32_t layers;
} WlImageInfo;

// A list of instances.
typedef WlHandle WlInstances;

typedef struct {
  float position[3];
  // Radians anticlockwise as seen from above. At 0 its front faces south.
  float heading;
  float scale;
  // WL_BUILDING, WL_STREET, WL_PROP or WL_NATURE.
  uint32_t kind;
  uint32_t is_enterable;
} WlInstanceInfo;

typedef WlHandle WlMesh;

typedef struct {
  float min[3];
  float max[3];
} WlBounds;

// A material in glTF's metallic-roughness model. Its textures and the vertices' colours multiply it.
typedef struct {
  // Red, green and blue in sRGB, and the opacity, from 0 to 1.
  float colour[4];
  // In sRGB.
  float emission[3];
  float emission_strength;
  float metallic;
  float roughness;
  // Divide a mesh's texture coordinates by this. V runs up the picture.
  float span_m;
  // One of WL_ALPHA_*.
  uint32_t alpha;
  // With WL_ALPHA_CUT_OUT, the alpha below which there is a hole.
  float cutoff;
  // One of WL_WRAP_*, along U and along V.
  uint32_t wrap[2];
  uint32_t is_two_sided;
  uint32_t is_unlit;
  uint32_t is_pixelated;
} WlMaterialInfo;

typedef struct {
  // The world position that its positions are measured from.
  float origin[3];
  uint32_t vertex_count;
  uint32_t triangle_count;
  // 1 for ground cover whose colour is to be multiplied by that of the ground under it.
  uint32_t takes_ground_colour;
} WlMeshInfo;

typedef WlHandle WlStreamer;

// Where the camera is, and what may be spent on it. Its direction does not count.
typedef struct {
  float eye[3];
  // Vertical, in radians.
  float field_of_view;
  float height_px;
  // The budget for the cells. 0 is the designer's.
  uint32_t most_triangles;
  // The budget for the ground. 0 is 100,000.
  uint32_t most_ground_triangles;
  // How far from the eye grass and flowers are grown, up to 300.
  float cover_reach_m;
  // How near a building must be to get its interior.
  float interior_reach_m;
} WlView;

typedef struct {
  uint32_t cell_count;
  // The meshes of ground cover.
  uint32_t cover_count;
  // 0 if another update from the same place would give finer meshes.
  uint32_t is_finished;
  uint32_t has_ground_changed;
  uint32_t has_cover_changed;
} WlUpdate;

// One mesh for all the instances in a square of land, or for one building's interior.
typedef struct {
  // Cells with the same key have the same mesh, so fetch only those whose keys are new.
  uint32_t key[2];
  WlBounds bounds;
  uint32_t triangle_count;
} WlCellInfo;

typedef struct {
  // From west to east, and from north to south. The origin is the north-west corner.
  float size_m[2];
  float sea_level_m;
  // Of the lowest and the highest ground.
  float height_range_m[2];
  // The time of day that the designer chose, from 0 to 24.
  float hour;
  // Level 0 is the finest.
  uint32_t level_count;
  // 1 if the sea lies all along its edge.
  uint32_t is_island;
  // The samples of wl_world_heights, from west to east and from north to south.
  uint32_t height_samples[2];
  // A side for wl_ground_maps that loses no detail.
  uint32_t ground_map_side_px;
  uint32_t ground_material_count;
} WlWorldInfo;

typedef struct {
  float height_m;
  float normal[3];
  // Of the lake there, or else of the sea. The place is dry if the ground is higher.
  float water_level_m;
} WlGround;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Releases a handle of any kind. What was made from it stays usable.
WlStatus wl_release(WlHandle handle);

// Paints square pictures that are stretched over the whole world, with north at the top. Layer 0
// is the ground's colour in sRGB. Each further layer has the shares of four ground materials.
WlStatus wl_ground_maps(WlWorld world, uint32_t side_px, WlImage *image);

WlStatus wl_image_info(WlImage image, WlImageInfo *info);

// Gives a name that no different texture of the world has, so that materials can share it.
WlStatus wl_image_name(WlImage image, char *buffer, size_t capacity, size_t *size);

// Gives red, green, blue and alpha for each pixel, from the top row down, and layer after layer.
WlStatus wl_image_pixels(WlImage image, uint8_t *buffer, size_t capacity, size_t *size);

// Lists the instances whose positions lie in a rectangle, but not on its east or south edge. The
// plants are grown for the call, so it costs in proportion to the area.
WlStatus wl_instances_in(WlWorld world, float west, float north, float east, float south, WlInstances *instances);

// Lists the one instance that has an id, or none.
WlStatus wl_instances_with_id(WlWorld world, const char *id, WlInstances *instances);

WlStatus wl_instances_count(WlInstances instances, uint32_t *count);

WlStatus wl_instance_info(WlInstances instances, uint32_t index, WlInstanceInfo *info);

// Gives one of WL_TEXT_*.
WlStatus wl_instance_text(WlInstances instances,
                          uint32_t index,
                          uint32_t text,
                          char *buffer,
                          size_t capacity,
                          size_t *size);

// Makes an instance's mesh at a level of detail, WL_LEVEL_INTERIOR or WL_LEVEL_COLLIDERS. It is
// turned and scaled already, and measured from the instance's position.
WlStatus wl_instance_mesh(WlInstances instances, uint32_t index, uint32_t level, WlMesh *mesh);

// Gives the box round an instance's mesh at a level, in world metres. If it has no mesh there,
// both corners are its position.
WlStatus wl_instance_bounds(WlInstances instances, uint32_t index, uint32_t level, WlBounds *bounds);

// Describes a material that a mesh names, or one of the ground's.
WlStatus wl_material_info(WlWorld world, uint32_t material, WlMaterialInfo *info);

WlStatus wl_material_name(WlWorld world, uint32_t material, char *buffer, size_t capacity, size_t *size);

// Gives one of WL_TEXTURE_*, or 0 if the material has no such texture.
WlStatus wl_material_texture(WlWorld world, uint32_t material, uint32_t texture, WlImage *image);

WlStatus wl_mesh_info(WlMesh mesh, WlMeshInfo *info);

// Gives one of a mesh's arrays, such as WL_POSITIONS.
WlStatus wl_mesh_array(WlMesh mesh, uint32_t array, void *buffer, size_t capacity, size_t *size);

// Copies a mesh of a world's instances, with one or two materials in place of dozens: see WL_PARTS.
WlStatus wl_mesh_merge(WlWorld world, WlMesh mesh, WlMesh *merged);

// Gives the message of this thread's last error, in UTF-8. It never replaces that message.
WlStatus wl_error_message(char *buffer, size_t capacity, size_t *size);

WlStatus wl_streamer_new(WlWorld world, WlStreamer *streamer);

// Brings the meshes nearer to what a view needs. It may take a second, so call it off the thread
// that draws. The first update gives the whole world at its coarsest.
WlStatus wl_streamer_update(WlStreamer streamer, const WlView *view, WlUpdate *update);

WlStatus wl_streamer_cell_info(WlStreamer streamer, uint32_t index, WlCellInfo *info);

WlStatus wl_streamer_cell_mesh(WlStreamer streamer, uint32_t index, WlMesh *mesh);

// Gives one tuft, flower or stone, measured from its root. WL_COPIES says where it stands.
WlStatus wl_streamer_cover_mesh(WlStreamer streamer, uint32_t index, WlMesh *mesh);

// Gives the ground, as fine as the last view needs in every direction. Its texture coordinates are
// X and -Z. Its materials mean nothing: see wl_ground_maps.
WlStatus wl_streamer_ground_mesh(WlStreamer streamer, WlMesh *mesh);

// Opens the bytes of a .loom file. They are not kept.
WlStatus wl_world_open(const uint8_t *bytes, size_t size, WlWorld *world);

WlStatus wl_world_info(WlWorld world, WlWorldInfo *info);

// Gives the text of layout.json: the towns, buildings, doors, roads, rivers, markers and more.
WlStatus wl_world_layout(WlWorld world, char *buffer, size_t capacity, size_t *size);

// Gives the ground's heights, row by row from the north. The outer samples lie on the world's edges.
WlStatus wl_world_heights(WlWorld world, float *buffer, size_t capacity, size_t *size);

// Describes the ground at a place. One outside the world is moved to its edge.
WlStatus wl_ground_at(WlWorld world, float x, float z, WlGround *ground);

// Makes the whole ground as one mesh. Its materials mean nothing: see wl_ground_maps.
WlStatus wl_ground_mesh(WlWorld world, uint32_t level, WlMesh *mesh);

// Makes the surfaces of the rivers and lakes. The sea is a plane, and has no mesh.
WlStatus wl_water_mesh(WlWorld world, WlMesh *mesh);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WORLDLOOM_H */
