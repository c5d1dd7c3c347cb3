//! The materials, and the stages for each blueprint, that a style's table stands for.

use super::{FloorPlan, Style, WHOLE, block_rank, is_for, resource_of};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Key};
use worldloom_runtime::weave::{LIBRARY_VERSION, Material, Pattern};
use worldloom_runtime::world::layout::Resource;
use worldloom_runtime::xml::Element;

/// An element that, if it is wrong, is blamed on the row that it came from.
fn emitted(name: &str, row: &Element) -> Element {
    Element {
        file: row.file.clone(),
        line: row.line,
        ..Element::new(name)
    }
}

fn property(row: &Element, name: &str, of_type: &str, default: impl ToString) -> Element {
    emitted("Property", row)
        .with("name", name)
        .with("type", of_type)
        .with("default", default)
}

fn introduction(name: &str, properties: Vec<Element>) -> Element {
    Element::new("Stage")
        .with("name", name)
        .with_child(Element::new("Introduction").with_children(properties))
}

impl Style {
    /// Its materials, and a node for each blueprint.
    pub fn library(&self) -> Result<Element> {
        let mut library = emitted("Library", &self.table)
            .with("version", LIBRARY_VERSION)
            .with("name", &*self.table.file);
        let finishes = self.finishes(&mut library, None)?;
        for blueprint in self.blueprints() {
            let mut properties = self.finishes(&mut library, Some(blueprint))?;
            let shared = finishes.iter().filter(|shared| {
                properties
                    .iter()
                    .all(|own| own.get("name") != shared.get("name"))
            });
            properties.extend(shared.cloned().collect::<Vec<_>>());
            for row in self
                .table
                .named("Setting")
                .filter(|row| is_for(row, blueprint))
            {
                row.allow(&["name", "value", "blueprint"], &[])?;
                properties.retain(|earlier| earlier.get("name") != row.get("name"));
                properties.push(property(
                    row,
                    row.text("name")?,
                    "Number",
                    row.text("value")?,
                ));
            }
            let node = emitted("Node", &self.table)
                .with("type", blueprint)
                .with("name", self.generator(blueprint));
            library.push(
                node.with_child(introduction("Finishes", properties))
                    .with_children(self.plan_stage(blueprint)?)
                    .with_children(self.block_stages(blueprint)?),
            );
        }
        Ok(library)
    }

    /// Which of a part's colours the building with a seed takes.
    pub fn colour_number(part: &str, seed: u32, count: usize) -> usize {
        (Key::new(seed.into())
            .with(Key::default().label(part).0)
            .unit()
            * count as f32) as usize
    }

    /// Every plan gets as many wings as the one with the most, so that a blueprint can index them.
    fn plan_stage(&self, blueprint: &str) -> Result<Option<Element>> {
        let rows = self
            .table
            .named("Plan")
            .filter(|row| is_for(row, blueprint));
        let plans: Vec<_> = rows
            .map(|row| FloorPlan::read(row).map(|plan| plan.wings()))
            .collect::<Result<_>>()?;
        let Some(most) = plans.iter().map(Vec::len).max() else {
            return Ok(None);
        };
        let wings = plans.iter().flat_map(|wings| {
            (0..most).flat_map(|wing| wings.get(wing).copied().unwrap_or_default())
        });
        let points: Vec<String> = wings
            .map(|point| format!("({:.4}, {:.4}, {})", point.x, point.y, point.z))
            .collect();
        let properties = vec![
            property(
                &self.table,
                "Plans",
                "Points",
                format!("[{}]", points.join(", ")),
            ),
            property(&self.table, "WingCount", "Number", most),
        ];
        Ok(Some(introduction("Floor plans", properties)))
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
    /// With a blueprint, only the rows for it in particular count.
    fn finishes(&self, library: &mut Element, blueprint: Option<&str>) -> Result<Vec<Element>> {
        let mut properties = Vec::new();
        for (part, mut rows) in self.grouped("Finish", "part")? {
            rows.retain(|row| {
                row.get("blueprint").is_some() == blueprint.is_some()
                    && is_for(row, blueprint.unwrap_or_default())
            });
            if rows.is_empty() {
                continue;
            }
            let mut choices = [const { None }; 3];
            for row in &rows {
                row.allow_attributes(&[
                    &[
                        "part",
                        "resource",
                        "pattern",
                        "colours",
                        "span",
                        "blueprint",
                    ],
                    &Material::PICTURES,
                ])?;
                let (resource, pattern, mut names) = (
                    resource_of(row)?,
                    Pattern::read(row, "pattern")?,
                    Vec::new(),
                );
                for (index, colour) in row.text("colours")?.split_whitespace().enumerate() {
                    let colour: Colour = colour
                        .parse()
                        .map_err(|()| row.wrong_value("colours", "must be like #a0522d"))?;
                    let name = format!(
                        "{}_{part}_{}{}",
                        self.generator(blueprint.unwrap_or_default()),
                        resource.map_or("any", Resource::name),
                        index + 1
                    );
                    let mut material = emitted("Material", row)
                        .with("name", &name)
                        .with("colour", colour)
                        .with("pattern", pattern.name());
                    material.attributes.extend(
                        row.attributes
                            .iter()
                            .filter(|(name, _)| {
                                name == "span" || Material::PICTURES.contains(&name.as_str())
                            })
                            .cloned(),
                    );
                    library.push(material);
                    names.push(format!("@{name}"));
                }
                let choice = match &names[..] {
                    [only] => only.clone(),
                    _ => format!(
                        "pick(random('{part}') * {}, {})",
                        names.len(),
                        names.join(", ")
                    ),
                };
                match resource {
                    Some(resource) => choices[resource as usize] = Some(choice),
                    None => choices
                        .iter_mut()
                        .for_each(|unset| _ = unset.get_or_insert_with(|| choice.clone())),
                }
            }
            let [Some(wood), Some(iron), Some(stone)] = choices else {
                return Err(rows[0].error(format!(
                    "`{part}` needs a finish for each resource, or one for them all"
                )));
            };
            let default = if wood == iron && iron == stone {
                wood
            } else {
                format!("pick(Resource, {wood}, {iron}, {stone})")
            };
            properties.push(property(
                rows[0],
                &format!("{part}Finish"),
                "Material",
                default,
            ));
        }
        Ok(properties)
    }

    /// A stage for each function. A building takes one of the blocks that suit its resource, and keeps to it.
    fn block_stages(&self, blueprint: &str) -> Result<Vec<Element>> {
        let mut stages = Vec::new();
        for (function, mut rows) in self.grouped("Block", "function")? {
            rows.retain(|row| is_for(row, blueprint));
            let best = rows.iter().map(|row| block_rank(row)).max();
            rows.retain(|row| Some(block_rank(row)) == best);
            let Some(first) = rows.first() else { continue };
            let resources = rows
                .iter()
                .map(|row| resource_of(row))
                .collect::<Result<Vec<_>>>()?;
            let mut target =
                emitted("Pointcut", first).with("expression", format!("->.{function}"));
            for (index, row) in rows.iter().enumerate() {
                row.allow(&["function", "resource", "blueprint", "method"], &[])?;
                let rivals = |among: &[Option<Resource>]| {
                    among
                        .iter()
                        .filter(|&&other| other == resources[index])
                        .count()
                };
                // A block for no resource in particular stands in where there is none for the building's own.
                let mut conditions: Vec<String> = match resources[index] {
                    Some(resource) => vec![format!("Resource == {}", resource as u8)],
                    None => {
                        let taken = Resource::ALL
                            .into_iter()
                            .filter(|&resource| resources.contains(&Some(resource)));
                        taken
                            .map(|resource| format!("Resource != {}", resource as u8))
                            .collect()
                    }
                };
                let (count, rank) = (rivals(&resources), rivals(&resources[..index]));
                if count > 1 {
                    conditions.push(format!(
                        "floor(random('{function} block') * {count}) == {rank}"
                    ));
                }
                let mut fragment =
                    emitted("ExtrudeMethod", row).with("method", row.text("method")?);
                if !conditions.is_empty() {
                    fragment.set("when", conditions.join(" and "));
                }
                target.push(fragment);
            }
            let advice = match function {
                WHOLE => {
                    target.push(emitted("ExtrudeMethod", first).with("method", "Building.Plinth"));
                    Element::new("Substitute")
                }
                _ => Element::new("After"),
            };
            stages.push(
                Element::new("Stage")
                    .with("name", function)
                    .with("optional", true)
                    .with_child(advice.with_child(target)),
            );
        }
        Ok(stages)
    }
}
