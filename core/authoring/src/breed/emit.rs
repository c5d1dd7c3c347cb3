//! Writes a model as a `<Library>` of generators: a class that draws it at any height, a class
//! that stands it on a plinth as a monument, and the rules for their levels of detail.

use super::model::{BredModel, Component, RigidTransform};
use super::part_kit::{PartKit, Substance};
use glam::{EulerRot, Vec3};
use worldloom_runtime::weave::LIBRARY_VERSION;
use worldloom_runtime::xml::Element;

/// The limits of a class's `Height` property.
const MIN_HEIGHT_M: f32 = 0.05;
const MAX_HEIGHT_M: f32 = 40.0;
/// A flat model is taken to be this thick, so that its size can be divided by.
const MIN_SIZE_M: f32 = 1e-3;
/// Level 3 keeps the components whose diagonal is at least this share of the model's.
const LARGE_SHARE: f32 = 0.22;

const MONUMENT_HEIGHT_M: f32 = 5.5;
/// A monument is no broader than this, to leave room on a square.
const MONUMENT_BREADTH_M: f32 = 5.0;
/// A plinth is a broad lower step and a narrow upper one. Each is wider than the model's base.
const PLINTH_HEIGHT_M: f32 = 0.9;
const LOWER_STEP_HEIGHT_M: f32 = PLINTH_HEIGHT_M * 0.6;
const LOWER_STEP_EXTRA_WIDTH_M: f32 = 1.3;
const UPPER_STEP_EXTRA_WIDTH_M: f32 = 0.4;
/// How far the steps reach into the ground.
const PLINTH_FOOTING_M: f32 = 0.5;

/// The name of the generator that shows a kept model as a monument.
pub fn monument_of(generator: &str) -> String {
    format!("{generator}Monument")
}

/// The library for a model, with `name` as its class. `has_ornaments` has an entry for each part.
pub fn library(kit: &PartKit, has_ornaments: &[bool], model: &BredModel, name: &str) -> Element {
    let mut library = Element::new("Library").with("version", LIBRARY_VERSION);

    for (index, substance) in kit.substances.iter().enumerate() {
        let mut components = model.components.iter();
        if components.any(|component| component.substance == index) {
            library = library.with_child(material_element(substance, name, index));
        }
    }

    library
        .with_child(model_class(kit, model, name))
        .with_child(monument_class(model, name))
        .with_children(lod_rules(kit, has_ornaments, model, name))
}

/// The `<Material>` for the kit's substance at `index`, named after the class that owns it.
pub fn material_element(substance: &Substance, owner: &str, index: usize) -> Element {
    named("Material", &material_name(owner, index))
        .with("colour", substance.colour)
        .with("pattern", &substance.pattern)
}

fn material_name(owner: &str, substance: usize) -> String {
    format!("{owner}_{substance}")
}

/// A class whose `Model` method has a scope for each copy of each component.
fn model_class(kit: &PartKit, model: &BredModel, name: &str) -> Element {
    let height_m = size_m(model).y;
    let seeds = model.genome.seeds;
    let description = format!(
        "Bred from {}: trait seed {}, mutation seed {}",
        kit.name, seeds.traits, seeds.mutation
    );

    let scale = named("Let", "scale").with("value", format!("height / {height_m}"));
    let mut method = named("Method", "Model").with_child(scale);
    for (number, component) in model.components.iter().enumerate() {
        let material = material_name(name, component.substance);
        for &transform in &component.transforms {
            let scope = placed_scope(number, component.size, transform)
                .with("material", format!("@{material}"))
                .with_child(kit.parts[component.part].body.clone());
            method = method.with_child(scope);
        }
    }

    let call = Element::new("Call")
        .with("method", "Model")
        .with("size", "(1, Height, 1)");
    named("Class", name)
        .with("description", description)
        .with_child(height_property(height_m))
        .with_child(named("Method", "BuildMesh").with_child(call))
        .with_child(method)
}

/// An empty scope with the position, size and rotation of one copy of a component.
fn placed_scope(number: usize, size_m: Vec3, transform: RigidTransform) -> Element {
    let mut scope = named("Scope", &scope_name(number))
        .with("move", format!("{} * scale", vector(transform.origin)))
        .with("size", format!("{} * scale", vector(size_m)));

    let (turn, pitch, roll) = transform.rotation.normalize().to_euler(EulerRot::YXZ);
    for (attribute, radians) in [("turn", turn), ("pitch", pitch), ("roll", roll)] {
        let degrees = rounded(radians.to_degrees(), 1e3);
        if degrees != 0.0 {
            scope.set(attribute, degrees);
        }
    }
    scope
}

fn scope_name(component: usize) -> String {
    match component {
        0 => "Base".into(),
        _ => format!("Component{component}"),
    }
}

/// A class that calls the model's, on top of a plinth.
fn monument_class(model: &BredModel, name: &str) -> Element {
    let size_m = size_m(model);
    let height_m = MONUMENT_HEIGHT_M.min(MONUMENT_BREADTH_M * size_m.y / size_m.x.max(size_m.z));
    // Rounded to a tenth of a metre, but not to nothing.
    let height_m = (height_m * 10.0).round().max(1.0) / 10.0;

    let base_per_height = model.components[0].size.max(size_m * 0.5) / size_m.y;
    let breadth = base_per_height.x.max(base_per_height.z);
    let plinth = named("Scope", "Plinth")
        .with("material", "@Masonry")
        .with_child(plinth_step(
            breadth,
            LOWER_STEP_EXTRA_WIDTH_M,
            LOWER_STEP_HEIGHT_M,
        ))
        .with_child(plinth_step(
            breadth,
            UPPER_STEP_EXTRA_WIDTH_M,
            PLINTH_HEIGHT_M,
        ));

    let raised_model = Element::new("Call")
        .with("method", format!("{name}.Model"))
        .with("move", vector(Vec3::Y * PLINTH_HEIGHT_M))
        .with("size", "(1, Height, 1)");

    named("Class", &monument_of(name))
        .with_child(height_property(height_m))
        .with_child(named("Method", "BuildMesh").with_children([plinth, raised_model]))
}

fn plinth_step(breadth_per_height: f32, extra_width_m: f32, height_m: f32) -> Element {
    let side = format!("Height * {breadth_per_height:.2} + {extra_width_m}");
    Element::new("Box")
        .with("size", format!("({side}, {height_m}, {side})"))
        .with("footing", PLINTH_FOOTING_M)
        .with("omit", "bottom")
}

fn height_property(default_m: f32) -> Element {
    named("Property", "Height")
        .with("type", "Number")
        .with("default", default_m)
        .with("min", MIN_HEIGHT_M)
        .with("max", MAX_HEIGHT_M)
        .with("unit", "m")
}

/// Level 1 and the physics mesh lose the ornaments, level 2 uses the parts' stand-ins, and level 3
/// loses the small components. A rule that would do nothing is left out.
fn lod_rules(kit: &PartKit, has_ornaments: &[bool], model: &BredModel, name: &str) -> Vec<Element> {
    let mut ornaments = Vec::new();
    let is_ornamented = |component: &Component| has_ornaments[component.part];
    if model.components.iter().any(is_ornamented) {
        ornaments.push(pointcut("Ornament"));
    }

    let min_diagonal_m = LARGE_SHARE * size_m(model).length();
    let mut stand_ins = Vec::new();
    let mut small = Vec::new();
    for (number, component) in model.components.iter().enumerate() {
        let scope = scope_name(number);
        if let Some(method) = &kit.parts[component.part].coarse {
            let stand_in = Element::new("ExtrudeMethod").with("method", method);
            stand_ins.push(pointcut(&scope).with_child(stand_in));
        }
        if number > 0 && component.size.length() < min_diagonal_m {
            small.push(pointcut(&scope));
        }
    }

    let rules = [
        lod_rule(name, "1", "Delete", ornaments.clone()),
        lod_rule(name, "2", "Substitute", stand_ins),
        lod_rule(name, "3", "Delete", small),
        lod_rule(name, "physics", "Delete", ornaments),
    ];
    rules.into_iter().flatten().collect()
}

/// A rule for both of a model's classes, or `None` if it has nothing to act on.
fn lod_rule(class: &str, level: &str, action: &str, pointcuts: Vec<Element>) -> Option<Element> {
    if pointcuts.is_empty() {
        return None;
    }
    let rule = Element::new("Lod")
        .with("level", level)
        .with("class", format!("{class}, {}", monument_of(class)))
        .with_child(Element::new(action).with_children(pointcuts));
    Some(rule)
}

/// Selects the scopes of one name, at any depth.
fn pointcut(scope: &str) -> Element {
    Element::new("Pointcut").with("expression", format!("->.{scope}"))
}

fn size_m(model: &BredModel) -> Vec3 {
    model.bounds.size().max(Vec3::splat(MIN_SIZE_M))
}

fn named(kind: &str, name: &str) -> Element {
    Element::new(kind).with("name", name)
}

/// A vector as an expression, to five decimal places.
fn vector(vector: Vec3) -> String {
    // Adding 0 turns -0 into 0.
    let [x, y, z] = vector.to_array().map(|value| rounded(value, 1e5) + 0.0);
    format!("({x}, {y}, {z})")
}

fn rounded(value: f32, steps_per_unit: f32) -> f32 {
    (value * steps_per_unit).round() / steps_per_unit
}
