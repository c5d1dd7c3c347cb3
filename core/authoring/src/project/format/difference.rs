//! Finds what differs between two projects, by comparing the files that they would save.

use super::{PROJECT_FILE, write};
use crate::project::{BaseCache, Project};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::{Document, Element};

/// Everything that differs between two projects.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Differences {
    /// The values in `project.xml` that differ.
    pub settings: Vec<SettingDifference>,
    /// The names of the layers and other files that differ.
    pub files: Vec<String>,
}

/// A value that differs between projects `a` and `b`. It is `None` in a project that lacks it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SettingDifference {
    /// The value's path, such as `Community c1/influence`.
    pub name: String,
    pub a: Option<String>,
    pub b: Option<String>,
}

pub(super) fn compare(a: &Project, b: &Project) -> Result<Differences> {
    let a = SavedContents::of(a)?;
    let b = SavedContents::of(b)?;

    let mut settings = Vec::new();
    for name in differing_keys(&a.values, &b.values) {
        settings.push(SettingDifference {
            a: a.values.get(&name).cloned(),
            b: b.values.get(&name).cloned(),
            name,
        });
    }
    Ok(Differences {
        settings,
        files: differing_keys(&a.files, &b.files),
    })
}

/// What a project would save, in a form that is easy to compare.
struct SavedContents {
    /// Each value in `project.xml`, by its path.
    values: BTreeMap<String, String>,
    /// The bytes of each other file, by its name.
    files: BTreeMap<String, Vec<u8>>,
}

impl SavedContents {
    fn of(project: &Project) -> Result<Self> {
        // The cached terrain is derived from the settings, so it is not compared.
        let without_land = Project {
            base_cache: BaseCache(None),
            ..project.clone()
        };
        let mut files = BTreeMap::new();
        for file in write::project_files(&without_land)? {
            files.insert(file.name, file.bytes);
        }
        let xml = files.remove(PROJECT_FILE).unwrap_or_default();

        let mut values = BTreeMap::new();
        collect_values(
            &Document::from_bytes(PROJECT_FILE, &xml)?.root,
            "",
            &mut values,
        );
        Ok(Self { values, files })
    }
}

/// Adds the attributes and settings of an element and its descendants, each under its path.
fn collect_values(element: &Element, path: &str, values: &mut BTreeMap<String, String>) {
    for (name, value) in &element.attributes {
        // These two are part of the path.
        if name != "id" && name != "file" {
            values.insert(format!("{path}{name}"), value.clone());
        }
    }

    let mut counts = BTreeMap::<&str, usize>::new();
    for child in element.elements() {
        let count = counts.entry(&child.name).or_default();
        *count += 1;
        let child_path = format!("{path}{}", label(child, *count));

        if child.name == "Setting"
            && let Some(name) = child.get("name")
            && let Some(value) = child.get("value")
        {
            values.insert(format!("{path}{name}"), value.into());
        } else if ["Removed", "Hidden", "Locked"].contains(&child.name.as_str()) {
            // Its id is all that it holds, so record that it is present.
            values.insert(child_path, true.to_string());
        } else {
            collect_values(child, &format!("{child_path}/"), values);
        }
    }
}

/// Returns a label that distinguishes an element from its siblings: its name, followed by its id,
/// its file, or else its position among those of the same name, counting from 1.
fn label(element: &Element, ordinal: usize) -> String {
    let kind = &element.name;
    match element.get("id").or(element.get("file")) {
        Some(id) => format!("{kind} {id}"),
        None if ordinal > 1 => format!("{kind} {ordinal}"),
        None => kind.clone(),
    }
}

/// Returns the keys that only one map has, or whose values differ, sorted.
fn differing_keys<T: PartialEq>(a: &BTreeMap<String, T>, b: &BTreeMap<String, T>) -> Vec<String> {
    let keys: BTreeSet<&String> = a.keys().chain(b.keys()).collect();
    keys.into_iter()
        .filter(|&key| a.get(key) != b.get(key))
        .cloned()
        .collect()
}
