//! Describes the script edits that draw water and land.

use super::{EditEntry, EditField, Section, optional, required};

const NAME: EditField = optional("name", "such as `River 1` if left out");
const LANDFORM: EditField = required("landform", "a river, lake or other landform, by name or id");

pub const LANDFORMS: Section = Section {
    title: "Drawn water and land",
    entries: &[
        EditEntry {
            name: "add-river",
            summary: "Draws a [river](terrain.md#drawn-rivers-and-lakes). It must start on land, \
                      and must not cross itself.",
            fields: &[
                NAME,
                required("points", "two or more positions, from upstream down"),
                optional(
                    "width_m",
                    "one width, or a list with one for each point; 14 if left out",
                ),
                optional("mouths", "from 1 to 7; more than one makes a delta"),
            ],
            example: r#"{"do": "add-river", "name": "Wend",
 "points": [[1900, 1900], [1700, 2300], [1500, 2600]], "width_m": [8, 12, 20]}"#,
        },
        EditEntry {
            name: "add-lake",
            summary: "Draws a lake.",
            fields: &[
                NAME,
                required("outline", "three or more positions along its shore"),
                optional(
                    "level_m",
                    "the height of its water, which otherwise suits the land",
                ),
            ],
            example: r#"{"do": "add-lake", "name": "Tarn",
 "outline": [[1800, 1750], [2000, 1750], [2000, 1930], [1800, 1930]]}"#,
        },
        EditEntry {
            name: "add-landform",
            summary: "Raises [land](terrain.md#drawn-land) along a line, or from an outline.",
            fields: &[
                required("kind", "`ridge`, `mesa`, `crater` or `island`"),
                NAME,
                required(
                    "points",
                    "a ridge's crest, or the outline of any other kind",
                ),
                optional(
                    "height_m",
                    "how high it rises, which otherwise suits its size",
                ),
                optional(
                    "width_m",
                    "a ridge's width at its foot: one, or one for each point",
                ),
            ],
            example: r#"{"do": "add-landform", "kind": "ridge",
 "points": [[2100, 1500], [2500, 1600]], "height_m": 60}"#,
        },
        EditEntry {
            name: "add-stamp",
            summary: "Adds a height map to the land, faded out at its edges.",
            fields: &[
                required("file", "a height map, in any format that can be imported"),
                optional("name", "the file's name if left out"),
                optional("at", "its middle, which is otherwise the world's"),
                optional(
                    "width_m",
                    "its width; the middles of its two sides must lie in the world",
                ),
                optional(
                    "height_m",
                    "how far its highest point is raised; negative to dig",
                ),
                optional("turn", "in degrees, anticlockwise"),
            ],
            example: r#"{"do": "add-stamp", "file": "heights.png", "at": [2300, 2100],
 "width_m": 400, "height_m": 30}"#,
        },
        EditEntry {
            name: "change-landform",
            summary: "Changes the given fields of anything that the edits above added.",
            fields: &[
                LANDFORM,
                optional("name", "its new name"),
                optional(
                    "points",
                    "all its points. A stamp's are the middles of its left and right sides.",
                ),
                optional("width_m", "one width, or one for each point"),
                optional(
                    "height_m",
                    "a lake's level or the land's height; `null` lets it suit the land",
                ),
                optional("mouths", "a river's"),
            ],
            example: r#"{"do": "change-landform", "landform": "Wend", "mouths": 3}"#,
        },
        EditEntry {
            name: "remove-landform",
            summary: "Removes one, and leaves the land as it was without it.",
            fields: &[LANDFORM],
            example: r#"{"do": "remove-landform", "landform": "Ridge 1"}"#,
        },
    ],
};
