//! The manual's entries for the edits that shape a town's districts and streets, and for sites.

use super::{EditEntry, EditField, Section, optional, required};

const TOWN: EditField = required("town", "its id or name");
const INDEX: EditField = required("index", "which of the town's drawn districts");
const BLOCK: EditField = optional("block", "a position in one block, to act on that alone");
const DISTRICT: EditField = optional(
    "district",
    "a position in one district, to act on that alone",
);

pub const TOWN_FORM: Section = Section {
    title: "Districts, streets and regrowing",
    entries: &[
        EditEntry {
            name: "add-district",
            summary: "Draws a district. Its lanes are laid again, and the town widens to hold it.",
            fields: &[
                TOWN,
                required(
                    "kind",
                    "one of the catalogue's districts, such as `castle` or `docks`",
                ),
                required("outline", "its corners"),
            ],
            example: r#"{"do": "add-district", "town": "Highgate", "kind": "slum", "outline": [[2820, 2360], [2870, 2360], [2870, 2410], [2820, 2410]]}"#,
        },
        EditEntry {
            name: "change-district",
            summary: "Changes the given fields of a drawn district.",
            fields: &[
                TOWN,
                INDEX,
                optional("kind", "another kind"),
                optional("outline", "new corners"),
            ],
            example: r#"{"do": "change-district", "town": "Highgate", "index": 0, "kind": "rich"}"#,
        },
        EditEntry {
            name: "lock",
            summary: "Keeps a town, or one block or district of it, when anything is regrown or the seed changes.",
            fields: &[TOWN, BLOCK, DISTRICT],
            example: r#"{"do": "lock", "town": "Highgate", "district": [2845, 2385]}"#,
        },
        EditEntry {
            name: "regrow",
            summary: "Plans a town again on the land as it is now, and thaws it if it is frozen. A block or a \
 district gets new lanes and lots. What is locked stays, and so do the name, position and size.",
            fields: &[TOWN, BLOCK, DISTRICT],
            example: r#"{"do": "regrow", "town": "Highgate"}"#,
        },
        EditEntry {
            name: "unlock",
            summary: "Removes locks.",
            fields: &[
                TOWN,
                optional(
                    "at",
                    "a position in the locked area; by default every lock goes",
                ),
            ],
            example: r#"{"do": "unlock", "town": "Highgate"}"#,
        },
        EditEntry {
            name: "remove-district",
            summary: "Removes a drawn district.",
            fields: &[TOWN, INDEX],
            example: r#"{"do": "remove-district", "town": "Highgate", "index": 0}"#,
        },
        EditEntry {
            name: "move-street-node",
            summary: "Moves a junction or a bend of a town's own streets. The blocks round it follow.",
            fields: &[
                TOWN,
                required("from", "the node, or any point of a street, within 4 m"),
                required("to", "its new position"),
            ],
            example: r#"{"do": "move-street-node", "town": "Highgate", "from": [2800, 2350], "to": [2806, 2352]}"#,
        },
        EditEntry {
            name: "remove-town",
            summary: "Deletes a town, whether it was added or generated.",
            fields: &[TOWN],
            example: r#"{"do": "remove-town", "town": "Highgate"}"#,
        },
        EditEntry {
            name: "regrow-all",
            summary: "Sites and plans every town again, apart from those that are locked or frozen, or whose streets you moved. A pinned town keeps its place.",
            fields: &[],
            example: r#"{"do": "regrow-all"}"#,
        },
        EditEntry {
            name: "use-patterns",
            summary: "Gives a project from format 1 its styles' street patterns, with sites, parcels and ferries. \
 Towns that are not frozen are planned again.",
            fields: &[],
            example: r#"{"do": "use-patterns"}"#,
        },
    ],
};

pub const SITES: Section = Section {
    title: "Sites",
    entries: &[
        EditEntry {
            name: "add-site",
            summary: "Places a site outside the towns. It gets a track to the nearest road.",
            fields: &[
                required(
                    "kind",
                    "one of the catalogue's sites, such as `farmstead` or `camp`",
                ),
                required("at", "the middle of its yard"),
                optional("name", "its name; by default in the style of the land"),
            ],
            example: r#"{"do": "add-site", "kind": "farmstead", "at": [2600, 2300], "name": "Home Farm"}"#,
        },
        EditEntry {
            name: "change-site",
            summary: "Changes the given fields of a site, whether it was placed or scattered.",
            fields: &[
                required("site", "its id or name"),
                optional("kind", "another kind"),
                optional("at", "a new position"),
                optional("name", "a new name"),
            ],
            example: r#"{"do": "change-site", "site": "Home Farm", "kind": "camp"}"#,
        },
        EditEntry {
            name: "remove-site",
            summary: "Removes a site.",
            fields: &[required("site", "its id or name")],
            example: r#"{"do": "remove-site", "site": "Home Farm"}"#,
        },
    ],
};
