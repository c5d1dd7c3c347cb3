//! Describes the script edits that change the catalogue.

use super::{EditEntry, EditField, Section, optional, required};

const TABLE: EditField = required(
    "table",
    "`resources`, `deposits`, `layers`, `biomes`, `species`, `crops` or `roles`",
);
const VALUES: EditField = optional(
    "values",
    "an object with a value for some [columns](#the-catalogues-columns). A range is a list of two \
     numbers, and `null` clears a value.",
);

pub const CATALOGUE: Section = Section {
    title: "The catalogue",
    entries: &[
        EditEntry {
            name: "add-resource",
            summary: "Adds a resource that occurs only where it is painted, and colours the ground \
                      and the walls. If there is one of that name, it gets the colour.",
            fields: &[
                required("name", "its name"),
                optional("colour", "as `#rrggbb`"),
            ],
            example: r##"{"do": "add-resource", "name": "jade", "colour": "#3fa57a"}"##,
        },
        EditEntry {
            name: "import-layer-picture",
            summary: "Copies a tiling picture into the project, for a ground layer. With `image`, the \
                      layer takes the picture's mean colour.",
            fields: &[
                required("layer", "the name of a layer that is no shade of another"),
                required("attribute", "`image` or `normal`"),
                required("file", "the picture"),
            ],
            example: r#"{"do": "import-layer-picture", "layer": "earth", "attribute": "image", "file": "gravel.png"}"#,
        },
        EditEntry {
            name: "add-row",
            summary: "Adds a row to the end of one of the [catalogue's](catalogue.md) tables.",
            fields: &[
                TABLE,
                required("name", "its name"),
                optional("copy", "the row to start from"),
                VALUES,
            ],
            example: r#"{"do": "add-row", "table": "species", "name": "larch", "copy": "spruce",
 "values": {"height": [14, 22], "warmth": [-6, 8]}}"#,
        },
        EditEntry {
            name: "change-row",
            summary: "Changes a row.",
            fields: &[
                TABLE,
                required("name", "the row"),
                VALUES,
                optional("index", "its new place in the table"),
            ],
            example: r#"{"do": "change-row", "table": "biomes", "name": "taiga",
 "values": {"species": ["spruce", "larch", "heather", "boulder"], "settlement": 80}}"#,
        },
        EditEntry {
            name: "remove-row",
            summary: "Removes a row, with its paint, the styles' rows for it, and the rows that \
                      only it uses.",
            fields: &[TABLE, required("name", "the row")],
            example: r#"{"do": "remove-row", "table": "crops", "name": "lavender"}"#,
        },
        EditEntry {
            name: "use-biomes",
            summary: "Gives a project of [format 1](formats.md#compatibility) the built-in biomes \
                      and species. Painting a biome in one does the same.",
            fields: &[],
            example: r#"{"do": "use-biomes"}"#,
        },
    ],
};
