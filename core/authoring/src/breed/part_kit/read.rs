//! Parses a `<PartKit>` file, which lists the parts that props are bred from and how they join. It
//! also validates the kit, so that assembling a model from it can never run out of choices.
//!
//! A model is a base with components attached. Each takes its shape from a `<Part>`, and a `<Role>`
//! says where it may attach and which `<Substance>` (material) it may have. A `<Trait>` is a random
//! change that a part allows. The `<Keyhole>` is the hole that a fitness test drops models through.

use super::{
    AttachmentPoint, FitnessTest, Hole, MutationKind, PART_ORIGIN, Part, PartKit, Role, Substance,
    Trait,
};
use glam::{EulerRot, Quat, Vec3};
use std::ops::RangeInclusive;
use worldloom_runtime::error::{Result, suggest};
use worldloom_runtime::xml::Element;

const VERSION: u32 = 1;

const COMPONENT_COUNTS: RangeInclusive<f32> = 0.0..=32.0;
const TRAIT_COUNTS: RangeInclusive<f32> = 0.0..=16.0;
const COPY_COUNTS: RangeInclusive<f32> = 1.0..=8.0;
const LENGTHS_M: RangeInclusive<f32> = 0.001..=1000.0;
const DENSITIES: RangeInclusive<f32> = 1.0..=30_000.0;
const FRACTIONS: RangeInclusive<f32> = 0.0..=1.0;
const TRANSLATIONS: RangeInclusive<f32> = -1.0..=1.0;
const ANGLES_DEGREES: RangeInclusive<f32> = -360.0..=360.0;
const SCALES: RangeInclusive<f32> = 0.05..=20.0;
const STEPS: RangeInclusive<f32> = 0.001..=360.0;

const AXES: &[&str] = &["x", "y", "z"];
/// Only a scale can apply to all the axes at once.
const SCALE_AXES: &[&str] = &["x", "y", "z", "all"];

/// The default method for a part's coarse levels of detail.
const DEFAULT_COARSE_METHOD: &str = "Plain.Cuboid";

pub fn part_kit(root: &Element) -> Result<PartKit> {
    root.expect_format("PartKit", VERSION)?;
    root.reject_unknown(
        &["version", "name", "title", "components", "traits", "test"],
        &["Keyhole", "Substance", "Role", "Part"],
    )?;

    let substances = children(root, "Substance", substance)?;
    let parts = children(root, "Part", part)?;
    let substance_names = Vec::from_iter(substances.iter().map(|substance| &*substance.name));
    // The kinds of attachment point that some part fits.
    let kinds = Vec::from_iter(parts.iter().map(|part| &*part.fits));

    let roles = children(root, "Role", |element| {
        role(element, &kinds, &substance_names)
    })?;
    if roles.len() < 2 {
        let message = "a kit needs a <Role> for its base, and at least one for its components";
        return Err(root.error(message));
    }

    let base_role = &roles[0];
    for (element, part) in root.named("Part").zip(&parts) {
        // Some part must fit every attachment point.
        for point in element.named("Point") {
            indices_in(point, "kind", &kinds)?;
        }
        if base_role.kinds.contains(&part.fits) && part.points.is_empty() {
            return Err(
                element.error("a <Part> that can be the base needs a <Point> to attach others to")
            );
        }
    }

    let keyhole = root.child("Keyhole")?;
    keyhole.reject_unknown(&["length", "width", "generator"], &[])?;
    let name = root.text("name")?.into();
    let title = root.text("title")?.into();
    let [min_components, max_components] = min_and_max(root, "components", COMPONENT_COUNTS)?;

    Ok(PartKit {
        name,
        title,
        min_components: min_components as u8,
        max_components: max_components as u8,
        max_traits: root.number_in("traits", TRAIT_COUNTS)? as u8,
        test: root.choice("test", FitnessTest::NAMES)?,
        hole: Hole {
            length_m: keyhole.number_in("length", LENGTHS_M)?,
            width_m: keyhole.number_in("width", LENGTHS_M)?,
            generator: keyhole.get("generator").map(Into::into),
        },
        substances,
        roles,
        parts,
    })
}

fn substance(element: &Element) -> Result<Substance> {
    element.reject_unknown(&["name", "colour", "pattern", "density"], &[])?;
    Ok(Substance {
        name: element.text("name")?.into(),
        pattern: element.get("pattern").unwrap_or("plain").into(),
        colour: element.colour("colour")?,
        density: element.number_in("density", DENSITIES)?,
    })
}

fn role(element: &Element, kinds: &[&str], substances: &[&str]) -> Result<Role> {
    element.reject_unknown(&["on", "substances"], &[])?;
    let kind_indices = indices_in(element, "on", kinds)?;
    Ok(Role {
        kinds: kind_indices
            .iter()
            .map(|&index| kinds[index].into())
            .collect(),
        substances: indices_in(element, "substances", substances)?,
    })
}

fn part(element: &Element) -> Result<Part> {
    element.reject_unknown(
        &[
            "name", "fits", "method", "mesh", "coarse", "size", "follows", "root",
        ],
        &["Point", "Trait"],
    )?;

    let body = part_body(element)?;
    // An imported mesh has its own levels of detail, and needs no coarse method.
    let coarse = match element.get("mesh") {
        Some(_) => None,
        None => Some(element.get("coarse").unwrap_or(DEFAULT_COARSE_METHOD)),
    };
    let followed_axes = element
        .optional("follows", |element, name| indices_in(element, name, AXES))?
        .unwrap_or_default();

    Ok(Part {
        name: element.text("name")?.into(),
        fits: element.text("fits")?.into(),
        body,
        coarse: coarse.map(Into::into),
        size: numbers(element, "size", LENGTHS_M)?.into(),
        follows: [0, 1, 2].map(|axis| followed_axes.contains(&axis)),
        root: element
            .optional("root", |element, name| numbers(element, name, FRACTIONS))?
            .map_or(PART_ORIGIN, Vec3::from),
        points: children(element, "Point", attachment_point)?,
        traits: children(element, "Trait", traits)?.concat(),
    })
}

/// Builds the generator XML that draws a part: a call to a method, or to an imported mesh's finest
/// level.
fn part_body(part: &Element) -> Result<Element> {
    // Copy the part's file and line, so that a compile error is reported at the `<Part>`.
    let statement = |name| Element {
        file: part.file.clone(),
        line: part.line,
        ..Element::new(name)
    };

    match (part.get("method"), part.get("mesh")) {
        (Some(method), None) => Ok(statement("Call").with("method", method)),
        (None, Some(piece)) => {
            let call = statement("Call").with("method", format!("{piece}.Level0"));
            let scope = statement("Scope").with("name", format!("{piece}Shape"));
            Ok(scope.with_child(call))
        }
        _ => Err(part.error("a <Part> needs either a `method` or a `mesh`, but not both")),
    }
}

fn attachment_point(element: &Element) -> Result<AttachmentPoint> {
    element.reject_unknown(&["kind", "at", "turn", "pitch", "roll", "around"], &[])?;
    let radians = |name| -> Result<f32> {
        let degrees = optional_number(element, name, ANGLES_DEGREES)?;
        Ok(degrees.unwrap_or(0.0).to_radians())
    };

    Ok(AttachmentPoint {
        kind: element.text("kind")?.into(),
        at: numbers(element, "at", FRACTIONS)?.into(),
        rotation: Quat::from_euler(
            EulerRot::YXZ,
            radians("turn")?,
            radians("pitch")?,
            radians("roll")?,
        ),
        around: optional_number(element, "around", COPY_COUNTS)?.unwrap_or(1.0) as u8,
    })
}

/// Reads a `<Trait>`, which gives one allowed mutation for each axis that it names.
fn traits(element: &Element) -> Result<Vec<Trait>> {
    element.reject_unknown(&["change", "axes", "range", "step"], &[])?;

    let kind = element.choice("change", MutationKind::NAMES)?;
    let (amounts, axis_names) = match kind {
        MutationKind::Translate => (TRANSLATIONS, AXES),
        MutationKind::Rotate => (ANGLES_DEGREES, AXES),
        MutationKind::Scale => (SCALES, SCALE_AXES),
    };
    let [min, max] = min_and_max(element, "range", amounts)?;
    let step = optional_number(element, "step", STEPS)?;

    let axes = indices_in(element, "axes", axis_names)?;
    let traits = axes.into_iter().map(|axis| Trait {
        kind,
        axis: match axis_names[axis] {
            "all" => None,
            _ => Some(axis),
        },
        min,
        max,
        step,
    });
    Ok(traits.collect())
}

/// Reads every child of one name.
fn children<T>(
    parent: &Element,
    name: &str,
    read: impl Fn(&Element) -> Result<T>,
) -> Result<Vec<T>> {
    parent.named(name).map(read).collect()
}

fn optional_number(
    element: &Element,
    attribute: &str,
    range: RangeInclusive<f32>,
) -> Result<Option<f32>> {
    element.optional(attribute, |element, name| element.number_in(name, range))
}

/// Reads exactly `N` numbers, separated by spaces and all within a range.
fn numbers<const N: usize>(
    element: &Element,
    attribute: &str,
    range: RangeInclusive<f32>,
) -> Result<[f32; N]> {
    let words = element.text(attribute)?.split_whitespace();
    let parsed: Option<Vec<f32>> = words.map(|word| word.parse().ok()).collect();

    if let Some(parsed) = parsed
        && parsed.iter().all(|number| range.contains(number))
        && let Ok(numbers) = parsed.try_into()
    {
        return Ok(numbers);
    }

    let (min, max) = range.into_inner();
    let message = format!(
        "must be {N} numbers from {min} to {max}, separated by spaces; write decimals with a point"
    );
    Err(element.wrong_value(attribute, message))
}

fn min_and_max(element: &Element, attribute: &str, range: RangeInclusive<f32>) -> Result<[f32; 2]> {
    let [min, max] = numbers(element, attribute, range)?;
    if min > max {
        return Err(element.wrong_value(attribute, "must give the minimum first"));
    }
    Ok([min, max])
}

/// Returns the index in `known` of each word of an attribute. There must be at least one word.
fn indices_in(element: &Element, attribute: &str, known: &[&str]) -> Result<Vec<usize>> {
    let mut indices = Vec::new();
    for word in element.text(attribute)?.split_whitespace() {
        let Some(index) = known.iter().position(|&name| name == word) else {
            let message = format!("names `{word}`, which is unknown{}", suggest(word, known));
            return Err(element.wrong_value(attribute, message));
        };
        indices.push(index);
    }

    if indices.is_empty() {
        return Err(element.wrong_value(attribute, "must list at least one name"));
    }
    Ok(indices)
}
