//! The manual's entries for the edits to gameplay, to objects of any kind, to prefabs and to views.

use super::{EditEntry, EditField, Section, optional, required};

const OBJECTS_FIELD: EditField = required("objects", "a list of ids or names");
const NAME: EditField = optional("name", "its name; by default its type and a number");
const TYPE: EditField = optional("type", "its type");
const TURN: EditField = optional("turn", "in degrees, anticlockwise");
const SCALE: EditField = optional(
    "scale",
    "multiplies distances, footprints, radii and props' sizes",
);
const PREFAB: EditField = required("prefab", "its name");

pub const GAMEPLAY: Section = Section {
    title: "Gameplay",
    entries: &[
        EditEntry {
            name: "add-area",
            summary: "Draws an area for a game to find. Its edge may not cross itself.",
            fields: &[
                NAME,
                required("points", "its corners, from 3 to 1,000"),
                TYPE,
            ],
            example: r#"{"do": "add-area", "name": "Ambush", "type": "trigger",
 "points": [[2900, 2300], [2960, 2300], [2930, 2350]]}"#,
        },
        EditEntry {
            name: "add-path",
            summary: "Draws a path for a game to find.",
            fields: &[
                NAME,
                required("points", "its points in order, from 2 to 1,000"),
                TYPE,
            ],
            example: r#"{"do": "add-path", "name": "Patrol", "points": [[2900, 2280], [2980, 2290]]}"#,
        },
        EditEntry {
            name: "change-shape",
            summary: "Gives an area or a path other points.",
            fields: &[
                required("shape", "its id or name"),
                required("points", "all of its points"),
            ],
            example: r#"{"do": "change-shape", "shape": "Patrol",
 "points": [[2900, 2280], [2980, 2290], [3000, 2340]]}"#,
        },
        EditEntry {
            name: "set-game-data",
            summary: "Changes the type, the tags or the properties of markers, areas, paths, \
                      buildings and props. A generated building stays as it is.",
            fields: &[
                OBJECTS_FIELD,
                optional("type", "any text; an empty one removes it"),
                optional("tags", "a list of texts, which replaces all of the tags"),
                optional(
                    "properties",
                    "texts, numbers and flags by name. Others stay, and `null` removes one.",
                ),
            ],
            example: r#"{"do": "set-game-data", "objects": ["Ambush", "The Ram"], "tags": ["act 1"],
 "properties": {"level": 3, "once": true, "music": "drums"}}"#,
        },
    ],
};

pub const INTERIORS: Section = Section {
    title: "Interiors",
    entries: &[
        EditEntry {
            name: "set-enterable",
            summary: "Opens or closes some buildings, a town, a kind of district, or with none of \
                      those the whole world. The narrowest switch counts.",
            fields: &[
                required(
                    "enterable",
                    "`true`, `false`, or `null` to take the switch away",
                ),
                optional("buildings", "a list of ids or names"),
                optional("town", "its id or name"),
                optional(
                    "district",
                    "a kind of district, in that town or else in all",
                ),
            ],
            example: r#"{"do": "set-enterable", "enterable": true, "district": "market"}"#,
        },
        EditEntry {
            name: "reroll-interior",
            summary: "Gives a building other rooms and furniture. Its outside stays as it is.",
            fields: &[required("building", "its id or name")],
            example: r#"{"do": "reroll-interior", "building": "The Ram"}"#,
        },
    ],
};

pub const OBJECTS: Section = Section {
    title: "Objects of any kind",
    entries: &[
        EditEntry {
            name: "transform",
            summary: "Moves, turns and resizes towns, sites, pieces, areas, paths and drawn lines \
                      as one. A town or a site takes along what was placed or changed in it, but does \
                      not turn. A town keeps its streets if it moves less than its radius.",
            fields: &[
                OBJECTS_FIELD,
                optional("by", "`[east, south]`, in metres"),
                TURN,
                SCALE,
                optional(
                    "about",
                    "the position to turn and scale about; by default their middle",
                ),
            ],
            example: r#"{"do": "transform", "objects": ["Ambush", "Patrol"], "by": [10, 0], "turn": 45}"#,
        },
        EditEntry {
            name: "rename",
            summary: "Renames any object. The id of landform 2 is `landform-2`.",
            fields: &[
                required("object", "its id or name"),
                required("name", "its new name"),
            ],
            example: r#"{"do": "rename", "object": "Patrol", "name": "Night watch"}"#,
        },
        EditEntry {
            name: "set-flags",
            summary: "Hides or locks objects. A hidden object is still built and exported. An edit \
                      that would change a locked one is refused. A community passes both flags to \
                      its towns, and a town or a site to what it generates.",
            fields: &[
                OBJECTS_FIELD,
                optional("hidden", "whether the editor leaves them out"),
                optional("locked", "whether they are safe from changes"),
            ],
            example: r#"{"do": "set-flags", "objects": ["Ambush"], "hidden": true}"#,
        },
        EditEntry {
            name: "delete",
            summary: "Deletes objects of any kinds.",
            fields: &[OBJECTS_FIELD],
            example: r#"{"do": "delete", "objects": ["Night watch"]}"#,
        },
    ],
};

pub const PREFABS: Section = Section {
    title: "Copies and prefabs",
    entries: &[
        EditEntry {
            name: "duplicate",
            summary: "Copies objects, with their game data. A copied town has its original's \
                      outline, pattern and districts, and grows streets of its own.",
            fields: &[
                OBJECTS_FIELD,
                required("by", "`[east, south]` from the originals, in metres"),
            ],
            example: r#"{"do": "duplicate", "objects": ["Ambush"], "by": [0, 80]}"#,
        },
        EditEntry {
            name: "paste",
            summary: "Places the objects that the editor's Copy puts on the clipboard.",
            fields: &[
                required("xml", "the clipboard's text, a `<Prefab>`"),
                required("at", "the position of their middle"),
            ],
            example: r#"{"do": "paste", "at": [2940, 2260], "xml":
 "<Prefab name='' side='2'><Prop id='a' generator='Well'><Centre east='0.5' south='0.5'/></Prop></Prefab>"}"#,
        },
        EditEntry {
            name: "save-prefab",
            summary: "Keeps a copy of up to 5,000 objects in the project, to be placed again.",
            fields: &[
                optional("name", "its name; by default `Prefab` and a number"),
                OBJECTS_FIELD,
            ],
            example: r#"{"do": "save-prefab", "name": "Stop", "objects": ["The Ram", "Well"]}"#,
        },
        EditEntry {
            name: "rename-prefab",
            summary: "Renames a prefab.",
            fields: &[PREFAB, required("name", "its new name")],
            example: r#"{"do": "rename-prefab", "prefab": "Stop", "name": "Coaching inn"}"#,
        },
        EditEntry {
            name: "place-prefab",
            summary: "Places a copy of a prefab's objects, which are then objects like any other.",
            fields: &[
                PREFAB,
                required("at", "the position of its middle"),
                TURN,
                SCALE,
            ],
            example: r#"{"do": "place-prefab", "prefab": "Coaching inn", "at": [2700, 2400], "turn": 90}"#,
        },
        EditEntry {
            name: "scatter",
            summary: "Strews a prop or a prefab under a stroke, each copy at a random turn. Water, \
                      streets, buildings and what you have placed stay clear. One stroke may pass \
                      over 5,000 squares of the spacing.",
            fields: &[
                optional("generator", "a prop's generator"),
                optional("prefab", "a prefab's name, instead"),
                required("points", "the positions that the stroke passes through"),
                required("diameter_m", "the brush's size"),
                required(
                    "spacing_m",
                    "the mean distance between neighbours, from 1 to 1,000",
                ),
                optional(
                    "variation",
                    "how much larger or smaller each may be, from 0 to 60 %",
                ),
                optional("erase", "`true` removes the copies of its pieces instead"),
            ],
            example: r#"{"do": "scatter", "generator": "Boulder", "points": [[2600, 2400], [2700, 2500]],
 "diameter_m": 80, "spacing_m": 20, "variation": 40}"#,
        },
        EditEntry {
            name: "remove-prefab",
            summary: "Removes a prefab. Its placed copies stay.",
            fields: &[PREFAB],
            example: r#"{"do": "remove-prefab", "prefab": "Coaching inn"}"#,
        },
    ],
};

pub const VIEWS: Section = Section {
    title: "Bookmarks and camera paths",
    entries: &[
        EditEntry {
            name: "set-bookmark",
            summary: "Saves a view, in place of any bookmark of that name.",
            fields: &[
                required("name", "its name"),
                required("eye", "the camera's `[east, up, south]`, in metres"),
                required("target", "the point that it looks at"),
                optional("lens", "for a photograph, the focal length: 12 to 400 mm"),
                optional("blur", "how much is out of focus, from 0 to 100"),
                optional(
                    "focus",
                    "how many metres away things are sharp; 0 is at the target",
                ),
                optional("hour", "its own time of day"),
                optional(
                    "replaces",
                    "a bookmark to take the place of, which renames it",
                ),
            ],
            example: r#"{"do": "set-bookmark", "name": "Inn", "eye": [2900, 150, 2450], "target": [2850, 40, 2300]}"#,
        },
        EditEntry {
            name: "remove-bookmark",
            summary: "Removes a bookmark.",
            fields: &[required("name", "its name")],
            example: r#"{"do": "remove-bookmark", "name": "Inn"}"#,
        },
        EditEntry {
            name: "set-camera-path",
            summary: "Saves a flight along which levels of detail are judged, in place of any of \
                      that name.",
            fields: &[
                required("name", "its name"),
                required("views", "from 1 to 200, each with an `eye` and a `target`"),
                optional("replaces", "a path to take the place of, which renames it"),
            ],
            example: r#"{"do": "set-camera-path", "name": "Approach", "views": [
 {"eye": [2850, 400, 3200], "target": [2850, 40, 2300]},
 {"eye": [2850, 90, 2400], "target": [2850, 40, 2300]}]}"#,
        },
        EditEntry {
            name: "remove-camera-path",
            summary: "Removes a camera path.",
            fields: &[required("name", "its name")],
            example: r#"{"do": "remove-camera-path", "name": "Approach"}"#,
        },
    ],
};
