//! The manual's entries for the edits that import other programs' maps.

use super::{EditEntry, Section, optional, required};

pub const MAPS: Section = Section {
    title: "Maps from other programs",
    entries: &[
        EditEntry {
            name: "import-town",
            summary: "[Imports a town](imports.md#towns), at its own scale.",
            fields: &[
                required(
                    "file",
                    "Watabou's JSON, or OpenStreetMap's `.osm`, `.osm.gz` or GeoJSON",
                ),
                optional("name", "by default the place's, or the file's"),
                optional(
                    "at",
                    "its centre; by default its true place on a georeferenced height map, or else the most level free ground",
                ),
                optional("style", "by default its community's styles"),
                optional("turn", "in degrees, anticlockwise"),
                optional("scale", "from 0.25 to 4"),
            ],
            example: r#"{"do": "import-town", "file": "thornby.json", "name": "Thornby", "at": [1500, 1200]}"#,
        },
        EditEntry {
            name: "import-azgaar",
            summary: "Replaces the land and all on it with [a world of Azgaar's](imports.md#worlds). The styles, \
                      generators and catalogue stay.",
            fields: &[
                required("file", "the generator's full JSON"),
                optional(
                    "region",
                    "`[x, y, width, height]` in the map's pixels; by default all of it",
                ),
                optional(
                    "width_m",
                    "the world's width; by default enough for the burgs, up to 32 km",
                ),
            ],
            example: r#"{"do": "import-azgaar", "file": "realm.json", "width_m": 3000}"#,
        },
    ],
};
