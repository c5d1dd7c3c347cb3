//! The manual's entries for the JSON edits that change imported meshes (the kit), building styles
//! and mesh generators. `docs/edits.md` is generated from them, and the tests run each example.

use super::{EditEntry, Section, optional, required};

pub const KIT: Section = Section {
    title: "Your own meshes",
    entries: &[
        EditEntry {
            name: "import-kit",
            summary: "Copies meshes into the project. `old-barrel.obj` becomes the piece \
                      `KitOldBarrel`. A piece that is there already keeps its settings.",
            fields: &[required(
                "folder",
                "a folder of OBJ, glTF or GLB files, or one such file",
            )],
            example: r#"{"do": "import-kit", "folder": "kit"}"#,
        },
        EditEntry {
            name: "change-kit-piece",
            summary: "Changes the given fields of a kit piece.",
            fields: &[
                required("piece", "its name"),
                optional("scale", "metres per unit of the file"),
                optional("fit", "`keep`, `repeat` or `stretch`"),
                optional(
                    "front",
                    "the file's axis that faces the street: `+z`, `+x`, `-z` or `-x`",
                ),
                optional(
                    "pivot",
                    "the point that rests on the ground: `foot` or `origin`",
                ),
            ],
            example: r#"{"do": "change-kit-piece", "piece": "KitBarrel", "scale": 0.5,
 "front": "+x"}"#,
        },
        EditEntry {
            name: "remove-kit-piece",
            summary: "Removes a piece of the kit that nothing uses.",
            fields: &[required("piece", "its name")],
            example: r#"{"do": "remove-kit-piece", "piece": "KitCrate"}"#,
        },
    ],
};

pub const STYLES: Section = Section {
    title: "Styles",
    entries: &[
        EditEntry {
            name: "update-styles",
            summary: "Gives a project of [format 1](formats.md#compatibility) the current built-in \
                      styles and generators. A file that was changed is left as it is.",
            fields: &[],
            example: r#"{"do": "update-styles"}"#,
        },
        EditEntry {
            name: "copy-style",
            summary: "Adds a copy of a [style](styles.md), named after the original with the next \
                      unused number.",
            fields: &[required("style", "its name")],
            example: r#"{"do": "copy-style", "style": "Northern"}"#,
        },
        EditEntry {
            name: "change-style",
            summary: "Changes a style's display title.",
            fields: &[
                required("style", "its name"),
                required("title", "the new title"),
            ],
            example: r#"{"do": "change-style", "style": "Northern2", "title": "Far north"}"#,
        },
        EditEntry {
            name: "add-style-row",
            summary: "Adds a row to a style, after the last of its kind. A style's rows are the \
                      children of its root.",
            fields: &[required("style", "its name"), required("xml", "the row")],
            example: r#"{"do": "add-style-row", "style": "Northern2",
 "xml": "<Use for='Well' generator='Stall'/>"}"#,
        },
        EditEntry {
            name: "change-style-row",
            summary: "Sets one attribute of a row.",
            fields: &[
                required("style", "its name"),
                required("row", "its index among all rows"),
                required("attribute", "the attribute's name"),
                required("value", "a string; an empty string removes the attribute"),
            ],
            example: r#"{"do": "change-style-row", "style": "Northern2", "row": 0,
 "attribute": "middle", "value": "3"}"#,
        },
        EditEntry {
            name: "remove-style-row",
            summary: "Removes a row of a style.",
            fields: &[
                required("style", "its name"),
                required("row", "its index among all rows"),
            ],
            example: r#"{"do": "remove-style-row", "style": "Northern2", "row": 6}"#,
        },
        EditEntry {
            name: "import-finish-picture",
            summary: "Copies a picture into the project, for a `Finish` row.",
            fields: &[
                required("style", "its name"),
                required("row", "its index among all rows"),
                required("attribute", "`image`, `normal` or `roughness`"),
                required("file", "the picture"),
            ],
            example: r#"{"do": "import-finish-picture", "style": "Northern2", "row": 42,
 "attribute": "image", "file": "gravel.png"}"#,
        },
        EditEntry {
            name: "remove-style",
            summary: "Removes a style that no community builds in.",
            fields: &[required("style", "its name")],
            example: r#"{"do": "remove-style", "style": "Northern2"}"#,
        },
    ],
};

pub const GENERATORS: Section = Section {
    title: "Generators",
    entries: &[
        EditEntry {
            name: "write-advice",
            summary: "Writes one piece of [advice](generators.md). An address is a `file` and a \
                      `path`: at each depth, an element's index among its parent's.",
            fields: &[
                required(
                    "to",
                    "`{\"stage\": GENERATOR}`, `{\"rule\": [GENERATOR, LEVEL]}` with a level from \
                     `\"0\"` to `\"3\"` or `\"physics\"`, `{\"aspect-stage\": ADDRESS}` or \
                     `{\"existing\": ADDRESS}`",
                ),
                required(
                    "advice",
                    "its `verb` (`at-end`, `at-start`, `before`, `after`, `substitute` or \
                     `delete`) and `pointcut`; and unless it deletes, its `fragment` and any \
                     `bindings`, as pairs of a parameter and an expression",
                ),
            ],
            example: r#"{"do": "write-advice", "to": {"stage": "Hall"},
 "advice": {"verb": "at-end", "pointcut": "->.Spire", "fragment": "Ornaments.Flag"}}"#,
        },
        EditEntry {
            name: "set-defaults",
            summary: "Gives some of a generator's properties new defaults.",
            fields: &[
                required("generator", "its name"),
                required(
                    "defaults",
                    "each with a `name`, a `type` and a `value`, which is an expression",
                ),
            ],
            example: r#"{"do": "set-defaults", "generator": "TownWall",
 "defaults": [{"name": "Height", "type": "Number", "value": "8"}]}"#,
        },
        EditEntry {
            name: "add-aspect",
            summary: "Adds an empty aspect, in a file named `generators/aspect-1.xml` or the next \
                      free number.",
            fields: &[required("class", "the class that it applies to")],
            example: r#"{"do": "add-aspect", "class": "Hall"}"#,
        },
        EditEntry {
            name: "set-attribute",
            summary: "Sets one attribute of an element of a generator file.",
            fields: &[
                required("element", "its address"),
                required("attribute", "the attribute's name"),
                required("value", "a string; an empty string removes the attribute"),
            ],
            example: r#"{"do": "set-attribute",
 "element": {"file": "generators/aspect-1.xml"}, "attribute": "name", "value": "Banners"}"#,
        },
        EditEntry {
            name: "replace-file",
            summary: "Replaces the whole text of a generator file, a style or a kit of parts.",
            fields: &[
                required("file", "its path in the project"),
                required("text", "the new XML"),
            ],
            example: r#"{"do": "replace-file", "file": "generators/aspect-1.xml",
 "text": "<Aspect name='Banners' class='Hall'><Stage name='A'/><Stage name='B'/></Aspect>"}"#,
        },
        EditEntry {
            name: "move-element",
            summary: "Swaps an element with its next or previous sibling of the same name.",
            fields: &[
                required("element", "its address"),
                required("later", "true for the next sibling, false for the previous"),
            ],
            example: r#"{"do": "move-element", "element": {"file": "generators/aspect-1.xml",
 "path": [0]}, "later": true}"#,
        },
        EditEntry {
            name: "remove-element",
            summary: "Removes an element of a generator file. Removing the root removes the file.",
            fields: &[required("element", "its address")],
            example: r#"{"do": "remove-element", "element": {"file": "generators/aspect-1.xml"}}"#,
        },
    ],
};
