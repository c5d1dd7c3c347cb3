//! What models are bred from, as its file gives it.

use super::{Seeds, Trial};
use glam::{EulerRot, Quat, Vec3};
use std::ops::RangeInclusive;
use worldloom_runtime::error::{Result, suggest};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::xml::Element;

const VERSION: u32 = 1;
const MOST_COMPONENTS: f32 = 32.0;
const LENGTHS_M: RangeInclusive<f32> = 0.001..=1000.0;
const FOOT: Vec3 = Vec3::new(0.5, 0.0, 0.5);

#[derive(Debug, Clone, PartialEq)]
pub struct PartKit {
    pub name: String,
    pub title: String,
    /// The least and the most that are added to the base.
    pub components: [u8; 2],
    pub most_traits: u8,
    pub trial: Trial,
    pub hole: Hole,
    pub substances: Vec<Substance>,
    /// The base's, then one for each component. The last is also for all further ones.
    pub roles: Vec<Role>,
    pub parts: Vec<Part>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hole {
    /// Along X, and along Z.
    pub length_m: f32,
    pub width_m: f32,
    /// Whose mesh is the keyhole, in place of a slot. It is scaled to the length.
    pub generator: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Substance {
    pub name: String,
    pub colour: Colour,
    pub pattern: String,
    /// In kilograms a cubic metre.
    pub density: f32,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Role {
    /// The kinds of point that it takes.
    pub kinds: Vec<String>,
    pub substances: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub name: String,
    /// The kind of point that it goes on.
    pub fits: String,
    /// What draws it, and its stand-in from level 2.
    pub body: Element,
    pub coarse: Option<String>,
    pub size: Vec3,
    /// The axes on which its size is a multiple of its host's.
    pub follows: [bool; 3],
    /// Where it is held, in fractions of its frame.
    pub root: Vec3,
    pub points: Vec<Point>,
    pub traits: Vec<Trait>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Point {
    pub kind: String,
    pub at: Vec3,
    pub rotation: Quat,
    /// What goes on it is repeated so many times around the part.
    pub around: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Move,
    Turn,
    Scale,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trait {
    pub change: Change,
    /// `None` is all three.
    pub axis: Option<usize>,
    pub range: [f32; 2],
    pub step: Option<f32>,
}

impl Change {
    pub const NAMES: &[(&str, Self)] = &[
        ("translate", Self::Move),
        ("rotate", Self::Turn),
        ("scale", Self::Scale),
    ];
}

fn numbers<const N: usize>(
    element: &Element,
    attribute: &str,
    range: RangeInclusive<f32>,
) -> Result<[f32; N]> {
    let each = element
        .text(attribute)?
        .split_whitespace()
        .map(|word| word.parse().ok().filter(|it| range.contains(it)));
    let fault = || {
        element.wrong_value(
            attribute,
            format!(
                "must be {N} numbers from {} to {}, with a point for decimals",
                range.start(),
                range.end()
            ),
        )
    };
    each.collect::<Option<Vec<f32>>>()
        .and_then(|all| all.try_into().ok())
        .ok_or_else(fault)
}

fn rising(element: &Element, attribute: &str, range: RangeInclusive<f32>) -> Result<[f32; 2]> {
    Some(numbers(element, attribute, range)?)
        .filter(|[least, most]| least <= most)
        .ok_or_else(|| element.wrong_value(attribute, "must give the least first"))
}

/// The place of each of an attribute's words in a list. There is at least one.
fn among(element: &Element, attribute: &str, known: &[&str]) -> Result<Vec<usize>> {
    let place = |word: &str| {
        let unknown = || {
            element.wrong_value(
                attribute,
                format!("names `{word}`, which is unknown{}", suggest(word, known)),
            )
        };
        known
            .iter()
            .position(|name| *name == word)
            .ok_or_else(unknown)
    };
    let places = element
        .text(attribute)?
        .split_whitespace()
        .map(place)
        .collect::<Result<Vec<_>>>()?;
    if places.is_empty() {
        Err(element.wrong_value(attribute, "names nothing"))
    } else {
        Ok(places)
    }
}

impl Point {
    fn read(element: &Element) -> Result<Self> {
        element.allow(&["kind", "at", "turn", "pitch", "roll", "around"], &[])?;
        let angle = |name| {
            element
                .optional(name, |it, name| it.number_in(name, -360.0..=360.0))
                .map(|it| it.unwrap_or(0.0).to_radians())
        };
        Ok(Self {
            kind: element.text("kind")?.into(),
            at: numbers(element, "at", 0.0..=1.0)?.into(),
            rotation: Quat::from_euler(
                EulerRot::YXZ,
                angle("turn")?,
                angle("pitch")?,
                angle("roll")?,
            ),
            around: element
                .optional("around", |it, name| it.number_in(name, 1.0..=8.0))?
                .unwrap_or(1.0) as u8,
        })
    }
}

impl Trait {
    /// One for each axis.
    fn read(element: &Element) -> Result<Vec<Self>> {
        element.allow(&["change", "axes", "range", "step"], &[])?;
        let change = element.choice("change", Change::NAMES)?;
        let range = rising(
            element,
            "range",
            [-1.0..=1.0, -360.0..=360.0, 0.05..=20.0][change as usize].clone(),
        )?;
        let step = element.optional("step", |it, name| it.number_in(name, 0.001..=360.0))?;
        let axes = among(
            element,
            "axes",
            &["x", "y", "z", "all"][..3 + usize::from(change == Change::Scale)],
        )?;
        Ok(axes
            .into_iter()
            .map(|axis| Self {
                change,
                axis: Some(axis).filter(|&axis| axis < 3),
                range,
                step,
            })
            .collect())
    }
}

impl Part {
    fn read(element: &Element) -> Result<Self> {
        element.allow(
            &[
                "name", "fits", "method", "mesh", "coarse", "size", "follows", "root",
            ],
            &["Point", "Trait"],
        )?;
        // Placed at the part's line, so that a fault in weaving it is reported there.
        let here = |name| Element {
            file: element.file.clone(),
            line: element.line,
            ..Element::new(name)
        };
        let (body, coarse) = match (element.get("method"), element.get("mesh")) {
            (Some(method), None) => (
                here("Call").with("method", method),
                Some(element.get("coarse").unwrap_or("Plain.Cuboid").into()),
            ),
            (None, Some(piece)) => {
                let finest = here("Call").with("method", format!("{piece}.Level0"));
                (
                    here("Scope")
                        .with("name", format!("{piece}Shape"))
                        .with_child(finest),
                    None,
                )
            }
            _ => return Err(element.error("a <Part> has either a `method` or a `mesh`")),
        };
        let follows = element
            .optional("follows", |it, name| among(it, name, &["x", "y", "z"]))?
            .unwrap_or_default();
        Ok(Self {
            name: element.text("name")?.into(),
            fits: element.text("fits")?.into(),
            body,
            coarse,
            size: numbers(element, "size", LENGTHS_M)?.into(),
            follows: [0, 1, 2].map(|axis| follows.contains(&axis)),
            root: element
                .optional("root", |it, name| numbers(it, name, 0.0..=1.0))?
                .map_or(FOOT, Vec3::from),
            points: element
                .named("Point")
                .map(Point::read)
                .collect::<Result<_>>()?,
            traits: element
                .named("Trait")
                .map(Trait::read)
                .collect::<Result<Vec<_>>>()?
                .concat(),
        })
    }
}

impl PartKit {
    pub fn read(root: &Element) -> Result<Self> {
        root.expect_format("PartKit", VERSION)?;
        root.allow(
            &["version", "name", "title", "components", "traits", "test"],
            &["Keyhole", "Substance", "Role", "Part"],
        )?;
        let substance = |element: &Element| {
            element.allow(&["name", "colour", "pattern", "density"], &[])?;
            let (name, pattern) = (
                element.text("name")?.into(),
                element.get("pattern").unwrap_or("plain").into(),
            );
            Ok(Substance {
                name,
                pattern,
                colour: element.colour("colour")?,
                density: element.number_in("density", 1.0..=30_000.0)?,
            })
        };
        let substances: Vec<Substance> = root
            .named("Substance")
            .map(substance)
            .collect::<Result<_>>()?;
        let parts: Vec<Part> = root.named("Part").map(Part::read).collect::<Result<_>>()?;
        let (names, kinds) = (
            Vec::from_iter(substances.iter().map(|it| &*it.name)),
            Vec::from_iter(parts.iter().map(|it| &*it.fits)),
        );
        let role = |element: &Element| {
            element.allow(&["on", "substances"], &[])?;
            let kinds = among(element, "on", &kinds)?
                .into_iter()
                .map(|index| kinds[index].into())
                .collect();
            Ok(Role {
                kinds,
                substances: among(element, "substances", &names)?,
            })
        };
        let roles: Vec<Role> = root.named("Role").map(role).collect::<Result<_>>()?;
        if roles.len() < 2 {
            return Err(root
                .error("a kit needs a <Role> for its base, and at least one for its components"));
        }
        for (element, part) in root.named("Part").zip(&parts) {
            element
                .named("Point")
                .try_for_each(|point| among(point, "kind", &kinds).map(drop))?;
            if roles[0].kinds.contains(&part.fits) && part.points.is_empty() {
                return Err(element.error("a base needs a <Point>"));
            }
        }
        let hole = root.child("Keyhole")?;
        hole.allow(&["length", "width", "generator"], &[])?;
        Ok(Self {
            name: root.text("name")?.into(),
            title: root.text("title")?.into(),
            components: rising(root, "components", 0.0..=MOST_COMPONENTS)?.map(|count| count as u8),
            most_traits: root.number_in("traits", 0.0..=16.0)? as u8,
            trial: root.choice("test", Trial::NAMES)?,
            hole: Hole {
                length_m: hole.number_in("length", LENGTHS_M)?,
                width_m: hole.number_in("width", LENGTHS_M)?,
                generator: hole.get("generator").map(Into::into),
            },
            substances,
            roles,
            parts,
        })
    }

    /// Of those that are added to the base.
    pub fn component_count(&self, seeds: Seeds) -> u8 {
        let [least, most] = self.components;
        least
            + seeds
                .trait_key(0)
                .label("count")
                .below(usize::from(most - least) + 1) as u8
    }
}
