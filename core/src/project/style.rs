//! A style is a table: finishes, settings and blocks. The stages that weave it into each blueprint are emitted from it.

use crate::error::Result;
use crate::geometry::{Colour, Key};
use crate::weave::{LIBRARY_VERSION, Pattern};
use crate::world::layout::Resource;
use crate::xml::Element;

const STYLE_VERSION: u32 = 1;

/// The classes that every style dresses.
pub const BLUEPRINTS: [&str; 3] = ["House", "Hall", "Keep"];
/// Communities of one style take turns at its name starts, so that their towns sound akin and yet differ.
const DIALECTS: usize = 4;

/// One of a style's main buildings.
#[derive(Debug, Clone, PartialEq)]
pub struct Landmark {
    pub function: String,
    pub blueprint: &'static str,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Style {
    pub name: String,
    pub title: String,
    /// At the edge of a town, and in its middle.
    pub storeys: [f32; 2],
    /// The chief one first. A town has as many as it has room for.
    pub landmarks: Vec<Landmark>,
    /// How readily it builds with wood, iron and stone. At 0 it never does.
    pub leanings: [f32; 3],
    name_starts: Vec<String>,
    name_ends: Vec<String>,
    table: Element,
}

pub(super) fn resource_of(row: &Element) -> Result<Option<Resource>> {
    row.optional("resource", |row, attribute| {
        row.choice(attribute, &Resource::ALL.map(|resource| (resource.name(), resource)))
    })
}

/// An element that, if it is wrong, is blamed on the row that it came from.
fn emitted(name: &str, row: &Element) -> Element {
    Element { file: row.file.clone(), line: row.line, ..Element::new(name) }
}

impl Style {
    pub(super) fn read(root: &Element) -> Result<Self> {
        root.expect_format("Style", STYLE_VERSION)?;
        root.allow(
            &["version", "name", "title"],
            &["Storeys", "TownNames", "Landmark", "Builds", "Setting", "Finish", "Block"],
        )?;
        let (storeys, names) = (root.child("Storeys")?, root.child("TownNames")?);
        storeys.allow(&["edge", "middle"], &[])?;
        names.allow(&["starts", "ends"], &[])?;
        let words = |attribute| match names.text(attribute)?.split_whitespace().map(str::to_owned).collect::<Vec<_>>() {
            words if words.is_empty() => Err(names.wrong_value(attribute, "needs at least one word")),
            words => Ok(words),
        };
        let landmark = |row: &Element| {
            row.allow(&["function", "blueprint"], &[])?;
            let blueprint = row.choice("blueprint", &BLUEPRINTS.map(|name| (name, name)))?;
            Ok(Landmark { function: row.text("function")?.to_owned(), blueprint })
        };
        let mut leanings = [1.0; 3];
        if let Some(builds) = root.optional_child("Builds")? {
            builds.allow(&Resource::ALL.map(Resource::name), &[])?;
            for resource in Resource::ALL {
                leanings[resource as usize] = builds.number_in(resource.name(), 0.0..=100.0)?;
            }
            if leanings == [0.0; 3] {
                return Err(builds.error("a style must build with something"));
            }
        }
        Ok(Self {
            landmarks: root.named("Landmark").map(landmark).collect::<Result<_>>()?,
            leanings,
            name: root.text("name")?.to_owned(),
            title: root.text("title")?.to_owned(),
            storeys: [storeys.number_in("edge", 1.0..=12.0)?, storeys.number_in("middle", 1.0..=12.0)?],
            name_starts: words("starts")?,
            name_ends: words("ends")?,
            table: root.clone(),
        })
    }

    /// A community keeps to its own share of the starts, and has favourite ends.
    pub fn town_name(&self, community: u16, key: Key) -> String {
        let dialects = DIALECTS.min(self.name_starts.len());
        let starts: Vec<_> =
            self.name_starts.iter().skip(usize::from(community) % dialects).step_by(dialects).collect();
        let (count, draw) = (self.name_ends.len(), key.label("end").unit());
        let end = (Key::new(community.into()).below(count) + (draw * draw.sqrt() * count as f32) as usize) % count;
        let (start, end) = (starts[key.label("start").below(starts.len())], &self.name_ends[end]);
        let is_tripled = end.chars().next().is_some_and(|first| start.ends_with(&format!("{first}{first}")));
        start.chars().chain(end.chars().skip(is_tripled.into())).collect()
    }

    /// The name of the node that dresses a blueprint in this style.
    pub fn generator(&self, blueprint: &str) -> String {
        format!("{}{blueprint}", self.name)
    }

    /// Its materials, and a node for each blueprint.
    pub fn library(&self) -> Result<Element> {
        let mut library =
            emitted("Library", &self.table).with("version", LIBRARY_VERSION).with("name", &*self.table.file);
        let mut properties = self.finishes(&mut library)?;
        for row in self.table.named("Setting") {
            row.allow(&["name", "value"], &[])?;
            let property = emitted("Property", row).with("name", row.text("name")?).with("type", "Number");
            properties.push(property.with("default", row.text("value")?));
        }
        let settings = Element::new("Stage").with("name", "Finishes");
        let settings = settings.with_child(Element::new("Introduction").with_children(properties));
        for blueprint in BLUEPRINTS {
            let node = emitted("Node", &self.table).with("type", blueprint).with("name", self.generator(blueprint));
            library.push(node.with_child(settings.clone()).with_children(self.block_stages(blueprint)?));
        }
        Ok(library)
    }

    /// The rows of one kind, grouped by an attribute, in order of first appearance.
    fn grouped(&self, kind: &str, attribute: &str) -> Result<Vec<(&str, Vec<&Element>)>> {
        let mut groups: Vec<(&str, Vec<&Element>)> = Vec::new();
        for row in self.table.named(kind) {
            let name = row.text(attribute)?;
            match groups.iter_mut().find(|(other, _)| *other == name) {
                Some((_, rows)) => rows.push(row),
                None => groups.push((name, vec![row])),
            }
        }
        Ok(groups)
    }

    /// Adds the materials to `library`, and returns for each part the property that picks among them.
    fn finishes(&self, library: &mut Element) -> Result<Vec<Element>> {
        let mut properties = Vec::new();
        for (part, rows) in self.grouped("Finish", "part")? {
            let mut choices = [const { None }; 3];
            for row in &rows {
                row.allow(&["part", "resource", "pattern", "colours"], &[])?;
                let (resource, pattern, mut names) = (resource_of(row)?, Pattern::read(row, "pattern")?, Vec::new());
                for (index, colour) in row.text("colours")?.split_whitespace().enumerate() {
                    let colour: Colour =
                        colour.parse().map_err(|()| row.wrong_value("colours", "must be like #a0522d"))?;
                    let name = format!("{}_{part}_{}{}", self.name, resource.map_or("any", Resource::name), index + 1);
                    library.push(
                        emitted("Material", row)
                            .with("name", &name)
                            .with("colour", colour)
                            .with("pattern", pattern.name()),
                    );
                    names.push(format!("@{name}"));
                }
                let choice = match &names[..] {
                    [only] => only.clone(),
                    _ => format!("pick(random('{part}') * {}, {})", names.len(), names.join(", ")),
                };
                match resource {
                    Some(resource) => choices[resource as usize] = Some(choice),
                    None => choices.iter_mut().for_each(|unset| _ = unset.get_or_insert_with(|| choice.clone())),
                }
            }
            let [Some(wood), Some(iron), Some(stone)] = choices else {
                return Err(rows[0].error(format!("`{part}` needs a finish for each resource, or one for them all")));
            };
            let default =
                if wood == iron && iron == stone { wood } else { format!("pick(Resource, {wood}, {iron}, {stone})") };
            let property = emitted("Property", rows[0]).with("name", format!("{part}Finish")).with("type", "Material");
            properties.push(property.with("default", default));
        }
        Ok(properties)
    }

    /// A stage for each function. A building takes one of the blocks that suit its resource, and keeps to it.
    fn block_stages(&self, blueprint: &str) -> Result<Vec<Element>> {
        let mut stages = Vec::new();
        for (function, mut rows) in self.grouped("Block", "function")? {
            rows.retain(|row| {
                row.get("blueprint").is_none_or(|only| only.split(',').any(|only| only.trim() == blueprint))
            });
            let Some(first) = rows.first() else { continue };
            let resources = rows.iter().map(|row| resource_of(row)).collect::<Result<Vec<_>>>()?;
            let mut target = emitted("Pointcut", first).with("expression", format!("->.{function}"));
            for (index, row) in rows.iter().enumerate() {
                row.allow(&["function", "resource", "blueprint", "method"], &[])?;
                let rivals =
                    |among: &[Option<Resource>]| among.iter().filter(|&&other| other == resources[index]).count();
                // A block for no resource in particular stands in where there is none for the building's own.
                let mut conditions: Vec<String> = match resources[index] {
                    Some(resource) => vec![format!("Resource == {}", resource as u8)],
                    None => {
                        let taken = Resource::ALL.into_iter().filter(|&resource| resources.contains(&Some(resource)));
                        taken.map(|resource| format!("Resource != {}", resource as u8)).collect()
                    }
                };
                let (count, rank) = (rivals(&resources), rivals(&resources[..index]));
                if count > 1 {
                    conditions.push(format!("floor(random('{function} block') * {count}) == {rank}"));
                }
                let mut fragment = emitted("ExtrudeMethod", row).with("method", row.text("method")?);
                if !conditions.is_empty() {
                    fragment.set("when", conditions.join(" and "));
                }
                target.push(fragment);
            }
            stages.push(
                Element::new("Stage").with("name", function).with_child(Element::new("After").with_child(target)),
            );
        }
        Ok(stages)
    }
}
