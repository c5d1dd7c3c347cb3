//! What differs between two projects, as they would be saved.

use super::{KeptLand, Project};
use std::collections::{BTreeMap, BTreeSet};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::{Document, Element};

/// A value that differs. It is `None` in a project that lacks it.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Setting {
    pub name: String,
    pub a: Option<String>,
    pub b: Option<String>,
}

type Named<T> = BTreeMap<String, T>;

/// Names each attribute by its path, such as `Community c1/influence`.
fn flatten(element: &Element, path: &str, values: &mut Named<String>) {
    for (name, value) in element.attributes.iter().filter(|(name, _)| name != "id") {
        values.insert(format!("{path}{name}"), value.clone());
    }
    let mut counts = BTreeMap::<&str, usize>::new();
    for child in element.elements() {
        let count = counts
            .entry(&child.name)
            .and_modify(|count| *count += 1)
            .or_insert(1);
        let label = match child.get("id").or(child.get("file")) {
            Some(id) => format!("{path}{} {id}", child.name),
            None if *count > 1 => format!("{path}{} {count}", child.name),
            None => format!("{path}{}", child.name),
        };
        match (
            child.name.as_str(),
            child.get("name").zip(child.get("value")),
        ) {
            ("Setting", Some((name, value))) => {
                _ = values.insert(format!("{path}{name}"), value.into())
            }
            ("Removed", _) => _ = values.insert(label, true.to_string()),
            _ => flatten(child, &format!("{label}/"), values),
        }
    }
    values.remove(&format!("{path}file"));
}

fn differing<'a, T: PartialEq>(
    a: &'a Named<T>,
    b: &'a Named<T>,
) -> impl Iterator<Item = &'a String> {
    BTreeSet::from_iter(a.keys().chain(b.keys()))
        .into_iter()
        .filter(|name| a.get(*name) != b.get(*name))
}

impl Project {
    /// The kept land follows from the settings, so it is left out.
    fn contents(&self) -> Result<(Named<String>, Named<Vec<u8>>)> {
        let (mut files, mut values) = (
            Self {
                kept_land: KeptLand(None),
                ..self.clone()
            }
            .files()?,
            Named::new(),
        );
        if let Some((name, bytes)) = files.pop() {
            flatten(&Document::from_bytes(&name, &bytes)?.root, "", &mut values);
        }
        Ok((values, files.into_iter().collect()))
    }

    /// The settings that differ, and the names of the layers and other files that do.
    pub fn differences(&self, other: &Self) -> Result<(Vec<Setting>, Vec<String>)> {
        let ((a, a_files), (b, b_files)) = (self.contents()?, other.contents()?);
        let setting = |name: &String| Setting {
            name: name.clone(),
            a: a.get(name).cloned(),
            b: b.get(name).cloned(),
        };
        Ok((
            differing(&a, &b).map(setting).collect(),
            differing(&a_files, &b_files).cloned().collect(),
        ))
    }
}
