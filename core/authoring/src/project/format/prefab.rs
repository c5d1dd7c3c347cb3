//! Reads and writes a `<Prefab>`, as an element of `project.xml` and as the clipboard's text.

use super::files::{FileReader, FileWriter};
use super::values::read_unique_names;
use super::{gameplay, line, overrides};
use crate::project::Prefab;
use std::sync::Arc;
use worldloom_runtime::xml::{Document, Element};
use worldloom_runtime::{Error, Result};

const CHILDREN: &[&str] = &[
    "Town", "Building", "Prop", "Marker", "Site", "Line", "Area", "Path", "GameData", "Interior",
];

pub(super) fn read_all(root: &Element) -> Result<Vec<Arc<Prefab>>> {
    read_unique_names(root, "Prefab", |element, _| read(element).map(Arc::new))
}

fn read(element: &Element) -> Result<Prefab> {
    element.reject_unknown(&["name", "side"], CHILDREN)?;
    for town in element.named("Town") {
        town.child("Centre")?;
    }
    let no_files = FileReader {
        read: &|name| Err(Error::invalid(name, "a prefab cannot refer to a file")),
    };
    let prefab = Prefab {
        name: element.text("name")?.into(),
        side_m: element.number_in("side", Prefab::SIDE_RANGE_M)?,
        overrides: overrides::read(element, no_files)?,
        lines: line::read_all(element)?,
        gameplay: gameplay::read(element)?,
    };
    if !(1..=Prefab::MAX_OBJECTS).contains(&prefab.object_count()) {
        let most = Prefab::MAX_OBJECTS;
        return Err(element.error(format!("needs from 1 to {most} objects")));
    }
    Ok(prefab)
}

pub(super) fn write(prefab: &Prefab) -> Result<Element> {
    // None of its towns is frozen, so no file is written.
    let objects = overrides::write(&prefab.overrides, &mut FileWriter::default())?;
    Ok(Element::new("Prefab")
        .with("name", &prefab.name)
        .with("side", prefab.side_m)
        .with_children(objects)
        .with_children(prefab.lines.iter().map(line::write))
        .with_children(gameplay::write(&prefab.gameplay)))
}

impl Prefab {
    pub fn to_xml(&self) -> Result<String> {
        Ok(Document::stamped(write(self)?).to_string())
    }

    /// Reads what [`Self::to_xml`] wrote. `source` names the text in errors.
    pub fn from_xml(source: &str, text: &str) -> Result<Self> {
        if !text.contains("<Prefab") {
            return Err(Error::invalid(
                source,
                "holds no objects that were copied in Worldloom",
            ));
        }
        read(&Document::parse(source, text)?.root)
    }
}
