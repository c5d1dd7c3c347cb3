//! The manual's entries for the JSON edit-script commands that change communities, towns,
//! buildings, props, markers and drawn lines. Scripts are validated against these field lists.

use super::{EditEntry, EditField, Section, optional, required};

pub const COMMUNITIES: Section = Section {
    title: "Communities",
    entries: &[
        EditEntry {
            name: "add-community",
            summary: "Adds a community.",
            fields: &[
                optional("name", "its name"),
                optional("at", "its centre; by default the emptiest flat land"),
                optional("towns", "how many towns grow by themselves, which may be 0"),
                optional("colour", "as `#rrggbb`; by default an unused colour"),
                optional("style", "its style; by default the least used"),
                optional("influence", "how far its territory spreads"),
            ],
            example: r#"{"do": "add-community", "name": "Eastmark", "at": [2600, 2000],
 "towns": 1}"#,
        },
        EditEntry {
            name: "change-community",
            summary: "Changes the given fields of a community.",
            fields: &[
                required("community", "its id or name"),
                optional("name", "a new name"),
                optional("colour", "as `#rrggbb`"),
                optional("influence", "how far its territory spreads"),
                optional(
                    "settlement",
                    "how much of its flat land has a town, in percent",
                ),
                optional(
                    "towns",
                    "how many towns grow by themselves, in place of `settlement`; `null` ends that",
                ),
                optional("town_size", "how wide its towns grow, in percent"),
                optional("ruin", "how far its buildings have fallen, in percent"),
                optional("styles", "all its styles, each with `style` and `weight`"),
                optional(
                    "monument",
                    "the generator of the monument in its town squares, or `null` for a well",
                ),
            ],
            example: r#"{"do": "change-community", "community": "Eastmark",
 "styles": [{"style": "Northern", "weight": 80}, {"style": "Timbered", "weight": 20}]}"#,
        },
        EditEntry {
            name: "add-centre",
            summary: "Adds a centre: a point from which a community's influence spreads.",
            fields: &[
                required("community", "its id or name"),
                optional(
                    "at",
                    "the position; by default the emptiest flat land, preferably its own",
                ),
            ],
            example: r#"{"do": "add-centre", "community": "Eastmark", "at": [2800, 2400]}"#,
        },
        EditEntry {
            name: "move-centre",
            summary: "Moves one of a community's centres.",
            fields: &[
                required("community", "its id or name"),
                optional("index", "which centre; by default the first"),
                required("at", "the new position"),
            ],
            example: r#"{"do": "move-centre", "community": "Eastmark", "index": 1,
 "at": [2700, 2500]}"#,
        },
        EditEntry {
            name: "remove-centre",
            summary: "Removes one of a community's centres. Fails for its only centre.",
            fields: &[
                required("community", "its id or name"),
                required("index", "which centre"),
            ],
            example: r#"{"do": "remove-centre", "community": "Eastmark", "index": 1}"#,
        },
        EditEntry {
            name: "remove-community",
            summary: "Removes a community, with its painted territory.",
            fields: &[required("community", "its id or name")],
            example: r#"{"do": "remove-community", "community": "Eastmark"}"#,
        },
    ],
};

pub const TOWNS: Section = Section {
    title: "Towns",
    entries: &[
        EditEntry {
            name: "add-town",
            summary: "Adds a town, and a community if the project has none. The town belongs to \
                      the community that owns the land.",
            fields: &[
                optional(
                    "name",
                    "its name; by default generated in its community's style",
                ),
                optional(
                    "at",
                    "the position of its square, unless it has an `outline`",
                ),
                optional("radius_m", "how far its houses reach"),
                optional("outline", "its corners, in place of `at` and `radius_m`"),
                optional(
                    "pattern",
                    "its [street pattern](towns.md#patterns); by default its style and its site choose",
                ),
                optional(
                    "wall",
                    "whether it has a wall; by default its style and its size decide",
                ),
                optional("style", "its style; by default its community's"),
            ],
            example: r#"{"do": "add-town", "name": "Highgate", "at": [2800, 2350], "radius_m": 90, "pattern": "organic"}"#,
        },
        EditEntry {
            name: "change-town",
            summary: "Changes the given fields of a town. This pins a generated town: it keeps its \
                      position, size and name from then on. A frozen town cannot be moved or \
                      resized.",
            fields: &[
                required("town", "its id or name"),
                optional("name", "a new name"),
                optional("at", "a new position for its square"),
                optional("radius_m", "how far its houses reach"),
                optional(
                    "turn",
                    "for an imported town, degrees anticlockwise from its map",
                ),
                optional(
                    "scale",
                    "for an imported town, from 0.25 to 4 times its map",
                ),
                optional(
                    "style",
                    "one style for the whole town, or `null` to use its community's styles",
                ),
                optional(
                    "ruin",
                    "how far its buildings have fallen, in percent, or `null` for its community's",
                ),
                optional(
                    "pattern",
                    "a street pattern, or `null` to let its style choose. The town is planned again.",
                ),
                optional(
                    "outline",
                    "new corners, or `null` to grow them. Only the streets near what moved are laid again.",
                ),
                optional("wall", "true or false, or `null` to let its style decide"),
                optional(
                    "make_capital",
                    "true to make the town its community's capital",
                ),
            ],
            example: r#"{"do": "change-town", "town": "Highgate", "radius_m": 110,
 "style": "Southern"}"#,
        },
        EditEntry {
            name: "reroll",
            summary: "Generates a different plan for a town, on the same site.",
            fields: &[required("town", "its id or name")],
            example: r#"{"do": "reroll", "town": "Highgate"}"#,
        },
        EditEntry {
            name: "freeze",
            summary: "Stores a town's plan, ids and ground, so that no other change affects \
                      them.",
            fields: &[required("town", "its id or name")],
            example: r#"{"do": "freeze", "town": "Highgate"}"#,
        },
        EditEntry {
            name: "thaw",
            summary: "Discards a frozen town's stored plan. It is an error if the town is not \
                      frozen.",
            fields: &[required("town", "its id or name")],
            example: r#"{"do": "thaw", "town": "Highgate"}"#,
        },
    ],
};

const OUTLINE: EditField = optional(
    "outline",
    "the corners of a building's footprint, in place of `at`, `size_m` and `turn`. In a change, \
     `null` makes it a rectangle again.",
);
const COURTYARDS: EditField = optional(
    "courtyards",
    "a list of holes in the outline, each a list of corners",
);
const EDGES: EditField = optional(
    "edges",
    "a kind for the edge that starts at each corner: `street`, `party`, `yard` or `auto`. The \
     longest `street` has the door. An `auto` edge is a party wall where another placed building \
     touches it.",
);
const FLOORS: EditField = optional(
    "floors_m",
    "the height of each storey from the ground up, from 2 to 20. The last one repeats.",
);

const SCALE: EditField = optional("scale", "multiplies a prop's natural size, from 0.05 to 20");
const VALUES: EditField = optional(
    "values",
    "a prop's values for the number properties of its generator, such as `{\"Height\": 9}`. `null` restores a default.",
);

pub const PIECES: Section = Section {
    title: "Buildings, props and markers",
    entries: &[
        EditEntry {
            name: "add-building",
            summary: "Places a building. Placing or changing a piece (a building, prop or marker) \
                      pins its town, which then keeps its position, size and name.",
            fields: &[
                required(
                    "blueprint",
                    "a kind of building that a style has, such as `House`, `Inn` or `Keep`",
                ),
                optional(
                    "at",
                    "the position of its centre, unless it has an `outline`",
                ),
                OUTLINE,
                COURTYARDS,
                EDGES,
                FLOORS,
                optional(
                    "ruin",
                    "how far it has fallen, in percent; by default as its town has",
                ),
                optional(
                    "size_m",
                    "`[width, depth]`, the width being along its front; by default its blueprint's",
                ),
                optional(
                    "turn",
                    "in degrees: 0 faces south, and 90 east. By default it faces a street within \
                     40 m, or else south.",
                ),
                optional(
                    "name",
                    "its purpose, which is its `function` in `layout.json`; `rename` gives it a \
                    proper name",
                ),
                optional("storeys", "how many floors it has"),
                optional(
                    "style",
                    "its style; by default that of the surrounding town or land",
                ),
                optional(
                    "resource",
                    "a resource of the catalogue; by default what the surrounding land has",
                ),
            ],
            example: r#"{"do": "add-building", "blueprint": "Inn", "at": [2850, 2300],
 "size_m": [12, 16], "turn": 90, "name": "The Ram"}"#,
        },
        EditEntry {
            name: "add-prop",
            summary: "Places a prop.",
            fields: &[
                required(
                    "generator",
                    "a generator such as `Well`, an imported mesh, or a kept bred model",
                ),
                required("at", "its position"),
                optional("turn", "as for a building"),
                SCALE,
                VALUES,
            ],
            example: r#"{"do": "add-prop", "generator": "Signpost", "at": [2870, 2300]}"#,
        },
        EditEntry {
            name: "add-marker",
            summary: "Places a named point for a game to find.",
            fields: &[
                optional(
                    "name",
                    "its name; by default its type, or `Marker`, and a number",
                ),
                optional("type", "its type, such as `spawn`"),
                optional("at", "its position, unless it has a `room`"),
                optional("height_m", "as for `change-piece`"),
                optional(
                    "building",
                    "an enterable building to put it in, with `room`",
                ),
                optional(
                    "room",
                    "a kind of room such as `taproom`, for the first of that kind, or a room's index in the building's list",
                ),
                optional("turn", "as for a building"),
            ],
            example: r#"{"do": "add-marker", "name": "Player start", "at": [2880, 2310]}"#,
        },
        EditEntry {
            name: "change-piece",
            summary: "Changes the given fields of a building, a prop or a marker, whether it was \
                      placed or generated.",
            fields: &[
                required("piece", "its id or name"),
                optional("at", "a new position"),
                optional("turn", "in degrees"),
                optional("towards", "a position to face, instead of `turn`"),
                optional("generator", "a building's blueprint, or a prop's generator"),
                optional("proper_name", "a building's own name, such as `The Ram`"),
                optional(
                    "height_m",
                    "how far a marker is above the ground, the deck or the ground floor under it",
                ),
                optional(
                    "name",
                    "a building's purpose, or the name of a marker or a prop",
                ),
                SCALE,
                VALUES,
                optional("size_m", "a building's `[width, depth]`"),
                optional("storeys", "a building's number of floors"),
                OUTLINE,
                COURTYARDS,
                EDGES,
                FLOORS,
                optional(
                    "ruin",
                    "how far it has fallen, in percent, or `null` to follow its town",
                ),
                optional(
                    "style",
                    "a building's style, or `null` to follow the land around it",
                ),
                optional(
                    "resource",
                    "what a building is made of, or `null` to follow the land around it",
                ),
            ],
            example: r#"{"do": "change-piece", "piece": "The Ram", "storeys": 3,
 "resource": "stone"}"#,
        },
        EditEntry {
            name: "remove-piece",
            summary: "Removes a building, a prop, a marker, or a generated street or road. To \
                      remove a line that you drew, use `remove-line`.",
            fields: &[required("piece", "its id or name")],
            example: r#"{"do": "remove-piece", "piece": "Player start"}"#,
        },
        EditEntry {
            name: "forget",
            summary: "Discards every edit to one town or piece. A generated town or piece is \
                      restored, and an added one is removed. With no other edit, its game data goes.",
            fields: &[required("id", "the town's or the piece's id")],
            example: r#"{"do": "forget", "id": "p2"}"#,
        },
    ],
};

pub const LINES: Section = Section {
    title: "Drawn streets and walls",
    entries: &[
        EditEntry {
            name: "add-line",
            summary: "Draws a street, road, wall, fence or hedge along a line of points.",
            fields: &[
                required(
                    "generator",
                    "such as `Street`, `Road`, `TownWall`, `Fence` or `Hedge`",
                ),
                required("points", "the positions of its points"),
                optional(
                    "class",
                    "for a street or a road, one of the catalogue's roads, such as `track` or `highway`",
                ),
                optional("close", "true to return to the first point"),
            ],
            example: r#"{"do": "add-line", "generator": "Fence",
 "points": [[2000, 1900], [2040, 1900], [2040, 1940]]}"#,
        },
        EditEntry {
            name: "add-line-point",
            summary: "Adds a point to a line.",
            fields: &[
                required("line", "its id, which is a number"),
                required("at", "the position"),
                optional("index", "the new point's index; by default it is appended"),
            ],
            example: r#"{"do": "add-line-point", "line": 1, "at": [2000, 1940]}"#,
        },
        EditEntry {
            name: "move-line-point",
            summary: "Moves a point of a line. The two ends of a closed line move together.",
            fields: &[
                required("line", "its id"),
                required("index", "which point"),
                required("at", "the new position"),
            ],
            example: r#"{"do": "move-line-point", "line": 1, "index": 2, "at": [2050, 1950]}"#,
        },
        EditEntry {
            name: "remove-line-point",
            summary: "Removes a point of a line. Removing the only point removes the line.",
            fields: &[required("line", "its id"), required("index", "which point")],
            example: r#"{"do": "remove-line-point", "line": 1, "index": 3}"#,
        },
        EditEntry {
            name: "finish-line",
            summary: "Ends the drawing of a line, and removes it if it has only one point.",
            fields: &[
                required("line", "its id"),
                optional("close", "true to return to the first point"),
            ],
            example: r#"{"do": "finish-line", "line": 1, "close": true}"#,
        },
        EditEntry {
            name: "change-line",
            summary: "Changes the given fields of a line.",
            fields: &[
                required("line", "its id"),
                optional("generator", "the new generator"),
                optional(
                    "class",
                    "one of the catalogue's roads, or `null` for the usual width",
                ),
            ],
            example: r#"{"do": "change-line", "line": 1, "generator": "Hedge"}"#,
        },
        EditEntry {
            name: "remove-line",
            summary: "Removes a line.",
            fields: &[required("line", "its id")],
            example: r#"{"do": "remove-line", "line": 1}"#,
        },
    ],
};
