//! The user documentation of the JSON edits that breed props with a genetic algorithm. A candidate
//! is one model of the current generation. `docs/edits.md` is generated from tables like this.

use super::{EditEntry, Section, optional, required};

pub const BREEDING: Section = Section {
    title: "Breeding props",
    entries: &[
        EditEntry {
            name: "open-part-kit",
            summary: "Switches to another [kit of parts](props.md), and restores that kit's last \
                      candidates.",
            fields: &[required("kit", "the kit's name")],
            example: r#"{"do": "open-part-kit", "kit": "swords"}"#,
        },
        EditEntry {
            name: "change-breeding",
            summary: "Changes how candidates are scored, or how children inherit.",
            fields: &[
                optional("test", "`keyhole` or `sword`"),
                optional("genes", "true if each component is inherited separately"),
            ],
            example: r#"{"do": "change-breeding", "test": "sword", "genes": true}"#,
        },
        EditEntry {
            name: "restart-breeding",
            summary: "Replaces the candidates with random ones.",
            fields: &[optional(
                "from",
                "a kept model's generator, which becomes the first candidate",
            )],
            example: r#"{"do": "restart-breeding"}"#,
        },
        EditEntry {
            name: "set-genome",
            summary: "Replaces one candidate's seeds.",
            fields: &[
                required("candidate", "the candidate's index"),
                required("trait_seed", "a whole number"),
                required("mutation_seed", "a whole number"),
                optional(
                    "genes",
                    "the components with seeds of their own: each has `component`, from 1, \
                     `trait_seed` and `mutation_seed`",
                ),
            ],
            example: r#"{"do": "set-genome", "candidate": 0, "trait_seed": 7,
 "mutation_seed": 42}"#,
        },
        EditEntry {
            name: "breed",
            summary: "Breeds the next generation.",
            fields: &[
                optional("parents", "the candidates' indices; by default the fittest"),
                optional(
                    "scores",
                    "one for each candidate, instead of running the test",
                ),
            ],
            example: r#"{"do": "breed", "parents": [0, 3]}"#,
        },
        EditEntry {
            name: "keep-model",
            summary: "Saves a candidate as a generator, so that it can be placed in the world.",
            fields: &[
                required("candidate", "the candidate's index"),
                optional(
                    "name",
                    "the model's name: `old sword` gives the generator `OldSword`",
                ),
            ],
            example: r#"{"do": "keep-model", "candidate": 0, "name": "old sword"}"#,
        },
        EditEntry {
            name: "discard-model",
            summary: "Removes a kept model's generator, and every prop and monument that uses it.",
            fields: &[required("generator", "the generator's name")],
            example: r#"{"do": "discard-model", "generator": "OldSword"}"#,
        },
        EditEntry {
            name: "change-keyhole",
            summary: "Changes the given fields of the hole that models are dropped through.",
            fields: &[
                optional("kit", "the kit of parts; by default the open one"),
                optional("length_m", "the hole's length"),
                optional("width_m", "the hole's width"),
                optional(
                    "generator",
                    "the generator whose mesh is the keyhole, or `null` for a plain slot",
                ),
            ],
            example: r#"{"do": "change-keyhole", "kit": "shrines", "length_m": 5}"#,
        },
        EditEntry {
            name: "add-part",
            summary: "Adds one of your own meshes to a kit of parts.",
            fields: &[
                optional("kit", "the kit of parts; by default the open one"),
                required("piece", "the name of an imported mesh"),
                required("fits", "the kind of attachment point that the part goes on"),
            ],
            example: r#"{"do": "add-part", "kit": "shrines", "piece": "KitBarrel",
 "fits": "floor"}"#,
        },
        EditEntry {
            name: "remove-part",
            summary: "Removes a part from a kit of parts.",
            fields: &[
                optional("kit", "the kit of parts; by default the open one"),
                required("index", "the part's index in the kit"),
            ],
            example: r#"{"do": "remove-part", "kit": "shrines", "index": 1}"#,
        },
    ],
};
