//! Describes the script edits that change settings, land and painted layers. `docs/edits.md` is
//! generated from these tables, and scripts are validated against them.

use super::{EditEntry, Section, optional, required};

pub const SETTINGS: Section = Section {
    title: "Settings and land",
    entries: &[
        EditEntry {
            name: "set",
            summary: "Changes one setting of the world.",
            fields: &[
                required("name", "a setting, as `project.xml` names it"),
                required("value", "a number, a string, true or false"),
            ],
            example: r#"{"do": "set", "name": "seaLevel", "value": 2}"#,
        },
        EditEntry {
            name: "change-band",
            summary: "Moves or recolours one of the height bands that colour the ground.",
            fields: &[
                required("band", "`shore`, `lowland`, `upland`, `mountain` or `snow`"),
                optional(
                    "from",
                    "where it starts, from 0 at the lowest land to 1 at the highest. It must stay \
                     between the neighbouring bands.",
                ),
                optional("colour", "as `#rrggbb`"),
            ],
            example: r##"{"do": "change-band", "band": "snow", "from": 0.8, "colour": "#ffffff"}"##,
        },
        EditEntry {
            name: "import-height-map",
            summary: "Imports a height map as the land. Omitted fields are detected or assumed. \
                      Erosion, shores, rivers and lakes are turned off, and communities move onto \
                      usable land.",
            fields: &[
                required("file", "the height map, or a folder of tiles"),
                optional(
                    "encoding",
                    "`grey`, `terrain-rgb`, `terrarium`, `u8`, `u16le`, `u16be` or `f32le`",
                ),
                optional("raw_size", "a RAW file's `[width, height]` in samples"),
                optional("crop", "`[x, y, width, height]` in samples"),
                optional(
                    "height_unit",
                    "`m`, `dm`, `cm`, `ft` or `us-ft`, in place of the file's own",
                ),
                optional(
                    "height_range_m",
                    "`[min, max]`: the heights of black and white",
                ),
                optional(
                    "lowest_m",
                    "the height of its lowest sample, which overrides `height_range_m`",
                ),
                optional("highest_m", "the height of its highest sample, likewise"),
                optional("cell_size_m", "the distance between samples"),
                optional(
                    "width_m",
                    "the world's width, which overrides `cell_size_m`",
                ),
                optional("sea_level_m", "the height of the sea"),
                optional("detail", "how much synthetic detail to add, in percent"),
                optional("flip_east_west", "true to mirror it"),
                optional("flip_north_south", "true if its first row is the south"),
                optional(
                    "keep_terraces",
                    "true to leave the steps between an 8-bit map's greys",
                ),
                optional(
                    "clear_sculpting",
                    "true to clear the sculpting, the ground paint and the springs",
                ),
            ],
            example: r#"{"do": "import-height-map", "file": "heights.png",
 "height_range_m": [-20, 300], "width_m": 4096}"#,
        },
        EditEntry {
            name: "correct-height-map",
            summary: "Reads a height map that format 1 misread again, correctly. The land changes, \
                      and towns that are not frozen grow again.",
            fields: &[],
            example: r#"{"do": "correct-height-map"}"#,
        },
        EditEntry {
            name: "remove-height-map",
            summary: "Goes back to generated land, and turns erosion, rivers and lakes on again.",
            fields: &[],
            example: r#"{"do": "remove-height-map"}"#,
        },
        EditEntry {
            name: "import-texture",
            summary: "Copies a picture into the project.",
            fields: &[
                required(
                    "texture",
                    "`ground`, stretched over the world; `detail`, repeated; or `reference`, to \
                     trace over in the editor",
                ),
                required("file", "the picture"),
            ],
            example: r#"{"do": "import-texture", "texture": "detail", "file": "gravel.png"}"#,
        },
        EditEntry {
            name: "change-texture",
            summary: "Changes one setting of a texture.",
            fields: &[
                required("texture", "`ground`, `detail` or `reference`"),
                required("name", "one of that texture's settings"),
                required("value", "a number"),
            ],
            example: r#"{"do": "change-texture", "texture": "detail", "name": "span",
 "value": 4}"#,
        },
        EditEntry {
            name: "remove-texture",
            summary: "Removes a texture from the project.",
            fields: &[required("texture", "`ground`, `detail` or `reference`")],
            example: r#"{"do": "remove-texture", "texture": "detail"}"#,
        },
        EditEntry {
            name: "add-spring",
            summary: "Adds a river source.",
            fields: &[required("at", "the position")],
            example: r#"{"do": "add-spring", "at": [2000, 2000]}"#,
        },
        EditEntry {
            name: "remove-spring",
            summary: "Removes a river source that `add-spring` added.",
            fields: &[required("index", "its index among the added sources")],
            example: r#"{"do": "remove-spring", "index": 0}"#,
        },
        EditEntry {
            name: "dry-spring",
            summary: "Removes a generated river source.",
            fields: &[required("at", "the source's position")],
            example: r#"{"do": "dry-spring", "at": [1800, 2100]}"#,
        },
        EditEntry {
            name: "restore-spring",
            summary: "Restores a river source that `dry-spring` removed.",
            fields: &[required("index", "its index among the removed sources")],
            example: r#"{"do": "restore-spring", "index": 0}"#,
        },
    ],
};

pub const STROKES: Section = Section {
    title: "Sculpting and painting",
    entries: &[
        EditEntry {
            name: "sculpt",
            summary: "Sculpts along a path. Without `height_m` it acts like a mouse drag: \
                      repeated passes and repeated points accumulate.",
            fields: &[
                required(
                    "brush",
                    "`raise`, `lower`, `smooth`, `flatten`, `roughen`, `erode`, `ramp` (from the \
                     first point to the last) or `restore`",
                ),
                required("points", "the path: one or more positions"),
                required("diameter_m", "the brush's width"),
                optional(
                    "height_m",
                    "for `raise` and `lower`, the height gained or lost at the brush's middle, \
                     all along the path. For `flatten`, the height to flatten to, which is \
                     otherwise that of the first point.",
                ),
                optional(
                    "strength",
                    "in percent; not when raising or lowering by `height_m`",
                ),
                optional(
                    "falloff",
                    "in percent. For `raise` and `lower` it is 100 unless given, which makes a \
                     rounded hill.",
                ),
            ],
            example: r#"{"do": "sculpt", "brush": "raise",
 "points": [[1500, 1500], [1900, 1600]], "diameter_m": 600, "height_m": 40}"#,
        },
        EditEntry {
            name: "clear-sculpting",
            summary: "Removes all sculpting.",
            fields: &[],
            example: r#"{"do": "clear-sculpting"}"#,
        },
        EditEntry {
            name: "paint",
            summary: "Paints a layer along a path. `community` takes a community, `unclaimed` or \
                      `automatic`. `resource` takes a resource, `natural` or `smooth`. `ground` \
                      takes a ground layer, and `biome` a biome; `natural` erases \
                      either. `vegetation` takes `plant`, `clear` or `natural`. `zone` takes \
                      `forbid` or `allow`.",
            fields: &[
                required(
                    "layer",
                    "`community`, `resource`, `ground`, `biome`, `vegetation` or `zone`",
                ),
                required("value", "one of that layer's values"),
                required("points", "the path: one or more positions"),
                required("diameter_m", "the brush's width"),
                optional(
                    "strength",
                    "in percent. Communities and zones are always painted fully.",
                ),
                optional("falloff", "in percent"),
                optional("erase", "true to erase the resource"),
                optional("replace", "true to erase the other resources"),
            ],
            example: r#"{"do": "paint", "layer": "resource", "value": "iron",
 "points": [[2000, 1800]], "diameter_m": 500}"#,
        },
        EditEntry {
            name: "fill-territory",
            summary: "Flood-fills the connected area that has the same owner as `at`. The fill \
                      stops at the shore.",
            fields: &[
                required("value", "a community, `unclaimed` or `automatic`"),
                required("at", "the position"),
            ],
            example: r#"{"do": "fill-territory", "value": "c1", "at": [2048, 2048]}"#,
        },
        EditEntry {
            name: "import-map",
            summary: "Replaces a map's paint with a [picture](towns.md#maps-as-pictures).",
            fields: &[
                required("map", "`communities` or `resources`"),
                required("file", "the picture"),
            ],
            example: r#"{"do": "import-map", "map": "resources", "file": "resources.png"}"#,
        },
        EditEntry {
            name: "clear-territory",
            summary: "Clears all territory paint, so that influence decides the borders.",
            fields: &[],
            example: r#"{"do": "clear-territory"}"#,
        },
    ],
};
