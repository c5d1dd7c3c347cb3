//! Lists what a project's library holds.

use crate::document::OpenProject;
use crate::features::{Thing, choices};
use crate::ui::spaced;
use worldloom_runtime::catalogue::Table;

/// A generator that has this property fills an outline, which only a town can give it.
const OUTLINE: &str = "Outline";

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    Prefabs,
    Buildings,
    Sites,
    Props,
    Nature,
}

impl Shelf {
    pub const ALL: [Self; 5] = [
        Self::Buildings,
        Self::Sites,
        Self::Props,
        Self::Nature,
        Self::Prefabs,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Prefabs => "Prefabs",
            Self::Buildings => "Buildings",
            Self::Sites => "Sites",
            Self::Props => "Props",
            Self::Nature => "Nature",
        }
    }
}

pub struct Entry {
    pub thing: Thing,
    pub label: String,
    pub shelf: Shelf,
    /// From its generator. A search looks here too.
    pub description: String,
}

/// Returns the entries by shelf, and then by label.
pub fn entries(document: &OpenProject) -> Vec<Entry> {
    let project = document.project();
    let index = document.generator_index();
    let describe = |generator: &str| {
        let class = index.find_class(index.class_of(generator));
        class
            .and_then(|class| class.element.get("description"))
            .unwrap_or_default()
            .to_owned()
    };
    let species = project
        .read_catalogue()
        .map(|catalogue| catalogue.species)
        .unwrap_or_default();
    let areas = index.having(&[OUTLINE]);

    let mut entries = Vec::new();
    let mut add = |thing, label, shelf, description| {
        entries.push(Entry {
            thing,
            label,
            shelf,
            description,
        })
    };
    for prefab in &project.prefabs {
        add(
            Thing::Prefab(prefab.name.clone()),
            prefab.name.clone(),
            Shelf::Prefabs,
            String::new(),
        );
    }
    for blueprint in choices::blueprints(project) {
        let description = describe(&blueprint.value);
        add(
            Thing::Building(blueprint.value),
            blueprint.label,
            Shelf::Buildings,
            description,
        );
    }
    for site in choices::rows(project, Table::Sites) {
        add(
            Thing::Site(site.value),
            site.label,
            Shelf::Sites,
            "A few buildings round a yard, with a track".into(),
        );
    }
    for generator in index.placeable() {
        if !areas.contains(&generator) {
            let class = index.class_of(generator);
            let is_natural = species
                .iter()
                .any(|row| index.class_of(&row.generator) == class);
            let shelf = if is_natural {
                Shelf::Nature
            } else {
                Shelf::Props
            };
            add(
                Thing::Prop(generator.into()),
                spaced(generator),
                shelf,
                describe(generator),
            );
        }
    }
    entries.sort_by_cached_key(|entry| (entry.shelf, entry.label.to_lowercase()));
    entries
}
