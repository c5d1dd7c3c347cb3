// Drives the library for tests/tests/product/integrations. That file describes the commands.

#include "worldloom.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(status, call) expect(status, call, #call)
#define OK(call) EXPECT(WL_OK, call)

static char message[1024];

static void expect(WlStatus wanted, WlStatus got, const char *call) {
    size_t size = 0;
    wl_error_message(message, sizeof message, &size);
    if (got != wanted || (wanted != WL_OK && size < 2)) {
        fprintf(stderr, "%s gave %u, not %u: %s\n", call, got, wanted, message);
        exit(EXIT_FAILURE);
    }
}

static WlStatus open_world(const char *path, WlWorld *world) {
    static uint8_t bytes[8 << 20];
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        exit(EXIT_FAILURE);
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return wl_world_open(bytes, size, world);
}

static void write_mesh(FILE *file, WlMesh mesh) {
    const uint32_t arrays[] = {WL_POSITIONS, WL_NORMALS, WL_UVS, WL_COLOURS, WL_MATERIALS, WL_INDICES};
    for (size_t index = 0; index < sizeof arrays / sizeof *arrays; index++) {
        size_t size;
        OK(wl_mesh_array(mesh, arrays[index], NULL, 0, &size));
        void *buffer = malloc(size);
        OK(wl_mesh_array(mesh, arrays[index], buffer, size, &size));
        fwrite(buffer, 1, size, file);
        free(buffer);
    }
    OK(wl_release(mesh));
}

static void dump(WlWorld world, const char *path, char **edges) {
    WlWorldInfo info;
    WlInstances list;
    uint32_t count;
    OK(wl_world_info(world, &info));
    OK(wl_instances_in(world, strtof(edges[0], NULL), strtof(edges[1], NULL), strtof(edges[2], NULL),
                       strtof(edges[3], NULL), &list));
    OK(wl_instances_count(list, &count));
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        exit(EXIT_FAILURE);
    }
    for (uint32_t index = 0; index < count; index++) {
        char id[256];
        size_t size;
        WlMesh mesh;
        WlMesh merged;
        OK(wl_instance_text(list, index, WL_TEXT_ID, id, sizeof id, &size));
        fputs(id, file);
        for (uint32_t step = 0; step < info.level_count + 2; step++) {
            uint32_t level = step < info.level_count ? step : WL_LEVEL_INTERIOR + step - info.level_count;
            OK(wl_instance_mesh(list, index, level, &mesh));
            write_mesh(file, mesh);
        }
        OK(wl_instance_mesh(list, index, 1, &mesh));
        OK(wl_mesh_merge(world, mesh, &merged));
        OK(wl_release(mesh));
        write_mesh(file, merged);
    }
    fclose(file);
    OK(wl_release(list));
}

// Calls every function that takes a handle with this one, which must be wrong for all of them.
static void refuse_handle(WlHandle bad) {
    union {
        WlWorldInfo world;
        WlGround ground;
        WlImageInfo image;
        WlMaterialInfo material;
        WlMeshInfo mesh;
        WlInstanceInfo instance;
        WlBounds bounds;
        WlUpdate update;
        WlCellInfo cell;
        uint32_t number;
    } out;
    size_t size;
    const WlView view = {.field_of_view = 1, .height_px = 100};
    const WlStatus statuses[] = {
        wl_release(bad),
        wl_world_info(bad, &out.world),
        wl_world_layout(bad, NULL, 0, &size),
        wl_world_heights(bad, NULL, 0, &size),
        wl_ground_at(bad, 0, 0, &out.ground),
        wl_ground_mesh(bad, 0, &out.number),
        wl_ground_maps(bad, 8, &out.number),
        wl_water_mesh(bad, &out.number),
        wl_image_info(bad, &out.image),
        wl_image_name(bad, NULL, 0, &size),
        wl_image_pixels(bad, NULL, 0, &size),
        wl_material_info(bad, 0, &out.material),
        wl_material_name(bad, 0, NULL, 0, &size),
        wl_material_texture(bad, 0, 0, &out.number),
        wl_mesh_info(bad, &out.mesh),
        wl_mesh_array(bad, 0, NULL, 0, &size),
        wl_mesh_merge(bad, bad, &out.number),
        wl_instances_in(bad, 0, 0, 1, 1, &out.number),
        wl_instances_with_id(bad, "", &out.number),
        wl_instances_count(bad, &out.number),
        wl_instance_info(bad, 0, &out.instance),
        wl_instance_text(bad, 0, 0, NULL, 0, &size),
        wl_instance_mesh(bad, 0, 0, &out.number),
        wl_instance_bounds(bad, 0, 0, &out.bounds),
        wl_streamer_new(bad, &out.number),
        wl_streamer_update(bad, &view, &out.update),
        wl_streamer_cell_info(bad, 0, &out.cell),
        wl_streamer_cell_mesh(bad, 0, &out.number),
        wl_streamer_cover_mesh(bad, 0, &out.number),
        wl_streamer_ground_mesh(bad, &out.number),
    };
    for (size_t index = 0; index < sizeof statuses / sizeof *statuses; index++) {
        EXPECT(WL_BAD_HANDLE, statuses[index]);
    }
}

static void refuse_nulls(WlWorld world, WlInstances list, WlMesh mesh, WlImage image, WlStreamer streamer) {
    WlHandle handle;
    WlUpdate update;
    size_t size;
    const WlView view = {.field_of_view = 1, .height_px = 100};
    const WlStatus statuses[] = {
        wl_world_open(NULL, 9, &handle),
        wl_world_open((const uint8_t *)"", 0, NULL),
        wl_world_info(world, NULL),
        wl_world_layout(world, NULL, 9, &size),
        wl_world_heights(world, NULL, 0, NULL),
        wl_ground_at(world, 0, 0, NULL),
        wl_ground_mesh(world, 0, NULL),
        wl_ground_maps(world, 8, NULL),
        wl_water_mesh(world, NULL),
        wl_image_info(image, NULL),
        wl_image_name(image, NULL, 9, &size),
        wl_image_pixels(image, NULL, 0, NULL),
        wl_material_info(world, 0, NULL),
        wl_material_name(world, 0, NULL, 0, NULL),
        wl_material_texture(world, 0, 0, NULL),
        wl_mesh_info(mesh, NULL),
        wl_mesh_array(mesh, 0, NULL, 9, &size),
        wl_mesh_merge(world, mesh, NULL),
        wl_instances_in(world, 0, 0, 1, 1, NULL),
        wl_instances_with_id(world, NULL, &handle),
        wl_instances_count(list, NULL),
        wl_instance_info(list, 0, NULL),
        wl_instance_text(list, 0, 0, NULL, 0, NULL),
        wl_instance_mesh(list, 0, 0, NULL),
        wl_instance_bounds(list, 0, 0, NULL),
        wl_streamer_new(world, NULL),
        wl_streamer_update(streamer, NULL, &update),
        wl_streamer_update(streamer, &view, NULL),
        wl_streamer_cell_info(streamer, 0, NULL),
        wl_streamer_cell_mesh(streamer, 0, NULL),
        wl_streamer_cover_mesh(streamer, 0, NULL),
        wl_streamer_ground_mesh(streamer, NULL),
        wl_error_message(NULL, 9, &size),
    };
    for (size_t index = 0; index < sizeof statuses / sizeof *statuses; index++) {
        EXPECT(WL_BAD_ARGUMENT, statuses[index]);
    }
}

static void misuse(WlWorld world) {
    WlInstances list;
    WlMesh mesh;
    WlMesh water;
    WlImage image;
    WlStreamer streamer;
    OK(wl_instances_in(world, -INFINITY, -INFINITY, INFINITY, INFINITY, &list));
    OK(wl_instance_mesh(list, 0, 0, &mesh));
    OK(wl_water_mesh(world, &water));
    OK(wl_ground_maps(world, 8, &image));
    OK(wl_streamer_new(world, &streamer));
    refuse_nulls(world, list, mesh, image, streamer);

    WlHandle handle;
    WlUpdate update;
    WlGround ground;
    size_t size;
    char small[2];
    const WlView nowhere = {.eye = {NAN, 0, 0}, .field_of_view = 1, .height_px = 100};
    EXPECT(WL_BAD_ARGUMENT, wl_streamer_update(streamer, &nowhere, &update));
    EXPECT(WL_BAD_ARGUMENT, wl_streamer_cell_mesh(streamer, 0, &handle));
    EXPECT(WL_BAD_ARGUMENT, wl_ground_at(world, NAN, 0, &ground));
    EXPECT(WL_BAD_ARGUMENT, wl_ground_maps(world, UINT32_MAX, &handle));
    EXPECT(WL_BAD_ARGUMENT, wl_instances_in(world, 1, 0, NAN, 1, &handle));
    EXPECT(WL_BAD_ARGUMENT, wl_instance_mesh(list, UINT32_MAX, 0, &handle));
    EXPECT(WL_BAD_ARGUMENT, wl_instance_mesh(list, 0, 99, &handle));
    EXPECT(WL_BAD_ARGUMENT, wl_instance_text(list, 0, 99, NULL, 0, &size));
    EXPECT(WL_BAD_ARGUMENT, wl_mesh_array(mesh, 99, NULL, 0, &size));
    EXPECT(WL_BAD_ARGUMENT, wl_mesh_merge(world, water, &handle));
    EXPECT(WL_BAD_ARGUMENT, wl_material_texture(world, 60000, 0, &handle));
    EXPECT(WL_BUFFER_TOO_SMALL, wl_world_layout(world, small, sizeof small, &size));
    EXPECT(WL_BAD_HANDLE, wl_water_mesh(mesh, &handle));
    for (uint32_t text = WL_TEXT_ID; text <= WL_TEXT_COLLIDERS; text++) {
        OK(wl_instance_text(list, 0, text, NULL, 0, &size));
    }

    // What was made from a world outlives its handle.
    OK(wl_release(world));
    OK(wl_instance_mesh(list, 0, 0, &handle));
    const WlHandle handles[] = {handle, list, mesh, water, image, streamer};
    for (size_t index = 0; index < sizeof handles / sizeof *handles; index++) {
        OK(wl_release(handles[index]));
        refuse_handle(handles[index]);
    }
    refuse_handle(world);
    refuse_handle(0);
}

int main(int count, char **arguments) {
    WlWorld world;
    if (strcmp(arguments[1], "open") == 0) {
        for (int index = 2; index < count; index++) {
            WlStatus status = open_world(arguments[index], &world);
            size_t size;
            wl_error_message(message, sizeof message, &size);
            if (status == WL_OK) {
                puts("0");
                OK(wl_release(world));
            } else {
                printf("%u %s\n", status, message);
            }
        }
        return EXIT_SUCCESS;
    }
    OK(open_world(arguments[2], &world));
    if (strcmp(arguments[1], "dump") == 0) {
        dump(world, arguments[3], &arguments[4]);
    } else {
        misuse(world);
    }
    return EXIT_SUCCESS;
}
