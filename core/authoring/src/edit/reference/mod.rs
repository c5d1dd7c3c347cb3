//! Tables that describe every edit (one change to a project, written as JSON) and its fields. The
//! scripts of `worldloom edit` are validated against them, and `docs/edits.md` is generated from
//! them.

mod assets;
mod breeding;
mod catalogue;
mod land;
mod landforms;
mod manual;
mod maps;
mod objects;
mod town_form;
mod towns;

pub use manual::manual;

/// A group of related edits, under one heading of the manual.
pub struct Section {
    pub title: &'static str,
    pub entries: &'static [EditEntry],
}

/// One kind of edit.
pub struct EditEntry {
    /// The edit's name, which a script gives in its `do` field.
    pub name: &'static str,
    pub summary: &'static str,
    pub fields: &'static [EditField],
    /// An example in JSON. All the examples, in order, form a valid script for the preset `island`.
    pub example: &'static str,
}

/// One field of an edit.
pub struct EditField {
    pub name: &'static str,
    pub is_required: bool,
    /// The field's description in the manual.
    pub meaning: &'static str,
}

const fn required(name: &'static str, meaning: &'static str) -> EditField {
    EditField {
        name,
        is_required: true,
        meaning,
    }
}

const fn optional(name: &'static str, meaning: &'static str) -> EditField {
    EditField {
        name,
        is_required: false,
        meaning,
    }
}

pub const SECTIONS: &[Section] = &[
    land::SETTINGS,
    landforms::LANDFORMS,
    catalogue::CATALOGUE,
    land::STROKES,
    towns::COMMUNITIES,
    towns::TOWNS,
    town_form::TOWN_FORM,
    town_form::SITES,
    towns::PIECES,
    towns::LINES,
    objects::GAMEPLAY,
    objects::INTERIORS,
    objects::OBJECTS,
    objects::PREFABS,
    objects::VIEWS,
    assets::KIT,
    assets::STYLES,
    assets::GENERATORS,
    breeding::BREEDING,
    maps::MAPS,
];

/// Returns the entries of all sections.
pub fn entries() -> impl Iterator<Item = &'static EditEntry> {
    SECTIONS.iter().flat_map(|section| section.entries)
}
