// Opens a world, streams it for a camera over one of its buildings, and prints what there is to draw.
// Usage: stream WORLD.loom

#include "worldloom.h"

#include <stdio.h>
#include <stdlib.h>

// Ends the program with the library's message, unless a call has succeeded.
static void check(WlStatus status) {
    if (status != WL_OK) {
        char message[512] = "the message is too long";
        size_t size;
        wl_error_message(message, sizeof message, &size);
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
}

static WlWorld open_world(const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fseek(file, 0, SEEK_END);
    size_t capacity = (size_t)ftell(file);
    rewind(file);
    uint8_t *bytes = malloc(capacity);
    size_t size = bytes == NULL ? 0 : fread(bytes, 1, capacity, file);
    fclose(file);

    WlWorld world;
    WlStatus status = wl_world_open(bytes, size, &world);
    free(bytes);
    check(status);
    return world;
}

// Returns a view from over the first building, or else from over the middle of the world.
static WlView first_view(WlWorld world) {
    WlWorldInfo info;
    check(wl_world_info(world, &info));
    WlView view = {
        .eye = {info.size_m[0] / 2, info.height_range_m[1], info.size_m[1] / 2},
        .field_of_view = 0.8f,
        .height_px = 360,
    };

    WlInstances list;
    uint32_t count;
    check(wl_instances_in(world, 0, 0, info.size_m[0], info.size_m[1], &list));
    check(wl_instances_count(list, &count));
    for (uint32_t index = 0; index < count; index++) {
        WlInstanceInfo instance;
        check(wl_instance_info(list, index, &instance));
        if (instance.kind == WL_BUILDING) {
            char id[256];
            size_t size;
            check(wl_instance_text(list, index, WL_TEXT_ID, id, sizeof id, &size));
            printf("Over %s\n", id);
            for (int axis = 0; axis < 3; axis++) {
                view.eye[axis] = instance.position[axis];
            }
            view.eye[1] += 40;
            break;
        }
    }
    check(wl_release(list));
    return view;
}

// Copies a cell's positions as a game would, and returns how many draw calls it takes.
static size_t upload(WlWorld world, WlStreamer streamer, uint32_t cell) {
    WlMesh mesh;
    WlMesh merged;
    check(wl_streamer_cell_mesh(streamer, cell, &mesh));
    check(wl_mesh_merge(world, mesh, &merged));

    size_t size;
    check(wl_mesh_array(merged, WL_POSITIONS, NULL, 0, &size));
    float *positions = malloc(size);
    WlStatus status = wl_mesh_array(merged, WL_POSITIONS, positions, size, &size);
    free(positions);
    check(status);

    check(wl_mesh_array(merged, WL_PARTS, NULL, 0, &size));
    check(wl_release(mesh));
    check(wl_release(merged));
    return size / (3 * sizeof(uint32_t));
}

int main(int count, char **arguments) {
    if (count != 2) {
        fprintf(stderr, "Usage: %s WORLD.loom\n", arguments[0]);
        return EXIT_FAILURE;
    }
    WlWorld world = open_world(arguments[1]);
    WlView view = first_view(world);

    // A game would draw each update, and fetch only the cells whose keys are new.
    WlStreamer streamer;
    WlUpdate update;
    check(wl_streamer_new(world, &streamer));
    do {
        check(wl_streamer_update(streamer, &view, &update));
    } while (!update.is_finished);

    size_t draws = 0;
    for (uint32_t cell = 0; cell < update.cell_count; cell++) {
        draws += upload(world, streamer, cell);
    }
    printf("%u cells in %zu draw calls\n", update.cell_count, draws);

    check(wl_release(streamer));
    check(wl_release(world));
    return EXIT_SUCCESS;
}
