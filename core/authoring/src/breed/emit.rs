//! Converts a bred model (a prop that the genetic algorithm assembled from parts) into generator
//! XML, the program from which the runtime builds a mesh, so that the prop can be placed in a
//! world.
//!
//! The `<Library>` holds the model's materials, a class that draws the model at any height, a class
//! that draws it on a plinth as a monument, and rules that simplify both at coarser levels of
//! detail.

use super::model::{BredModel, Component, RigidTransform};
use super::part_kit::{PartKit, Substance};
use glam::{EulerRot, Vec3};
use worldloom_runtime::weave::LIBRARY_VERSION;
use worldloom_runtime::xml::Element;

/// The limits of a class's `Height` property.
const MIN_HEIGHT_M: f32 = 0.05;
const MAX_HEIGHT_M: f32 = 40.0;
/// The minimum size along each axis, which avoids dividing by zero for a flat model.
const MIN_SIZE_M: f32 = 1e-3;
/// Level of detail 3 removes each component whose diagonal is below this fraction of the model's.
const SMALL_COMPONENT_FRACTION: f32 = 0.22;

/// The decimal places of the numbers that are written into the XML.
const ANGLE_DECIMALS: u32 = 3;
const LENGTH_DECIMALS: u32 = 5;

/// A monument's default height, unless the model would then exceed the maximum width.
const MONUMENT_HEIGHT_M: f32 = 5.5;
/// The maximum width of a monument at its default height, to leave room on a town square.
const MAX_MONUMENT_WIDTH_M: f32 = 5.0;
/// A plinth is a broad lower step and a narrow upper one. Each is wider than the model's base.
const PLINTH_HEIGHT_M: f32 = 0.9;
const LOWER_STEP_HEIGHT_M: f32 = PLINTH_HEIGHT_M * 0.6;
const LOWER_STEP_EXTRA_WIDTH_M: f32 = 1.3;
const UPPER_STEP_EXTRA_WIDTH_M: f32 = 0.4;
/// How far the steps reach into the ground.
const PLINTH_FOOTING_M: f32 = 0.5;
/// The plinth is sized for a base of at least this fraction of the whole model's width.
const MIN_BASE_FRACTION: f32 = 0.5;

/// The `size` of a call to the `Model` method. That method scales the model uniformly to the height
/// that it is given, and ignores the width and the depth.
const MODEL_CALL_SIZE: &str = "(1, Height, 1)";

/// Returns the name of the monument's generator, given the name of the model's generator.
pub fn monument_of(generator: &str) -> String {
    format!("{generator}Monument")
}

/// Builds the `<Library>` for a model, whose class is called `name`. `has_ornaments` says, for each
/// part of the kit, whether it contains decoration in a scope named `Ornament`.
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

/// Builds the `<Material>` for the kit's substance (such as iron) at `index`. Its name starts with
/// `owner`, the name of the class that uses it.
pub fn material_element(substance: &Substance, owner: &str, index: usize) -> Element {
    named("Material", &material_name(owner, index))
        .with("colour", substance.colour)
        .with("pattern", &substance.pattern)
}

fn material_name(owner: &str, substance: usize) -> String {
    format!("{owner}_{substance}")
}

/// Builds the class that draws the model. Its `Model` method draws each copy of each component in a
/// `<Scope>`, a named and transformed box. Its entry point, `BuildMesh`, calls that method.
fn model_class(kit: &PartKit, model: &BredModel, name: &str) -> Element {
    let height_m = size_m(model).y;
    let seeds = model.genome.seeds;
    let description = format!(
        "Bred from {}: trait seed {}, mutation seed {}",
        kit.name, seeds.traits, seeds.mutation
    );

    // In the XML, `height` is the height that the method is called with.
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
        .with("size", MODEL_CALL_SIZE);
    named("Class", name)
        .with("description", description)
        .with_child(height_property(height_m))
        .with_child(named("Method", "BuildMesh").with_child(call))
        .with_child(method)
}

/// Builds an empty `<Scope>` with the position, size and rotation of one copy of a component.
fn placed_scope(number: usize, size_m: Vec3, transform: RigidTransform) -> Element {
    let mut scope = named("Scope", &scope_name(number))
        .with("move", format!("{} * scale", vector_text(transform.origin)))
        .with("size", format!("{} * scale", vector_text(size_m)));

    let (turn, pitch, roll) = transform.rotation.normalize().to_euler(EulerRot::YXZ);
    for (attribute, radians) in [("turn", turn), ("pitch", pitch), ("roll", roll)] {
        let degrees = rounded(radians.to_degrees(), ANGLE_DECIMALS);
        if degrees != 0.0 {
            scope.set(attribute, degrees);
        }
    }
    scope
}

/// Returns the name of the scope of the component with this index. The first component is the base.
fn scope_name(component: usize) -> String {
    match component {
        0 => "Base".into(),
        _ => format!("Component{component}"),
    }
}

/// Builds the monument's class, which draws a plinth and then the model on top of it.
fn monument_class(model: &BredModel, name: &str) -> Element {
    let size_m = size_m(model);
    let height_at_max_width_m = MAX_MONUMENT_WIDTH_M * size_m.y / size_m.x.max(size_m.z);
    let height_m = MONUMENT_HEIGHT_M.min(height_at_max_width_m);
    // Round to a tenth of a metre, with a minimum of one tenth.
    let height_m = (height_m * 10.0).round().max(1.0) / 10.0;

    // The plinth scales with the `Height` property, so measure the base relative to the height.
    let base_per_height = model.base().size.max(size_m * MIN_BASE_FRACTION) / size_m.y;
    let base_width_per_height = base_per_height.x.max(base_per_height.z);
    let plinth = named("Scope", "Plinth")
        .with("material", "@Masonry")
        .with_child(plinth_step(
            base_width_per_height,
            LOWER_STEP_EXTRA_WIDTH_M,
            LOWER_STEP_HEIGHT_M,
        ))
        .with_child(plinth_step(
            base_width_per_height,
            UPPER_STEP_EXTRA_WIDTH_M,
            PLINTH_HEIGHT_M,
        ));

    let raised_model = Element::new("Call")
        .with("method", format!("{name}.Model"))
        .with("move", vector_text(Vec3::Y * PLINTH_HEIGHT_M))
        .with("size", MODEL_CALL_SIZE);

    named("Class", &monument_of(name))
        .with_child(height_property(height_m))
        .with_child(named("Method", "BuildMesh").with_children([plinth, raised_model]))
}

/// Builds one step of the plinth: a square box that is `extra_width_m` wider than the model's base.
fn plinth_step(base_width_per_height: f32, extra_width_m: f32, height_m: f32) -> Element {
    let side = format!("Height * {base_width_per_height:.2} + {extra_width_m}");
    Element::new("Box")
        .with("size", format!("({side}, {height_m}, {side})"))
        .with("footing", PLINTH_FOOTING_M)
        .with("omit", "bottom")
}

/// Builds the `Height` property, with which the designer scales the model.
fn height_property(default_m: f32) -> Element {
    named("Property", "Height")
        .with("type", "Number")
        .with("default", default_m)
        .with("min", MIN_HEIGHT_M)
        .with("max", MAX_HEIGHT_M)
        .with("unit", "m")
}

/// Builds the level of detail (LOD) rules. Level 1 and the collision mesh remove the ornaments,
/// level 2 replaces each part with its coarse version, and level 3 removes the small components.
fn lod_rules(kit: &PartKit, has_ornaments: &[bool], model: &BredModel, name: &str) -> Vec<Element> {
    let mut ornaments = Vec::new();
    let is_ornamented = |component: &Component| has_ornaments[component.part];
    if model.components.iter().any(is_ornamented) {
        ornaments.push(pointcut("Ornament"));
    }

    let min_diagonal_m = SMALL_COMPONENT_FRACTION * size_m(model).length();
    let mut coarse_replacements = Vec::new();
    let mut small_components = Vec::new();
    for (number, component) in model.components.iter().enumerate() {
        let scope = scope_name(number);
        if let Some(method) = &kit.parts[component.part].coarse {
            let coarse_call = Element::new("ExtrudeMethod").with("method", method);
            coarse_replacements.push(pointcut(&scope).with_child(coarse_call));
        }
        let is_base = number == 0;
        if !is_base && component.size.length() < min_diagonal_m {
            small_components.push(pointcut(&scope));
        }
    }

    let rules = [
        lod_rule(name, "1", "Delete", ornaments.clone()),
        lod_rule(name, "2", "Substitute", coarse_replacements),
        lod_rule(name, "3", "Delete", small_components),
        lod_rule(name, "physics", "Delete", ornaments),
    ];
    rules.into_iter().flatten().collect()
}

/// Builds a `<Lod>` rule that applies `action` to the selected scopes of both the model's class and
/// the monument's. Returns `None` if `pointcuts` is empty.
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

/// Builds a `<Pointcut>`, a selector that matches every scope with this name at any depth.
fn pointcut(scope: &str) -> Element {
    Element::new("Pointcut").with("expression", format!("->.{scope}"))
}

/// Returns the size of the model's bounding box, which is never zero along any axis.
fn size_m(model: &BredModel) -> Vec3 {
    model.bounds.size().max(Vec3::splat(MIN_SIZE_M))
}

fn named(kind: &str, name: &str) -> Element {
    Element::new(kind).with("name", name)
}

/// Formats a vector as a generator expression, such as `(1, 0.5, 0)`.
fn vector_text(vector: Vec3) -> String {
    // Adding 0 turns -0 into 0.
    let [x, y, z] = vector
        .to_array()
        .map(|value| rounded(value, LENGTH_DECIMALS) + 0.0);
    format!("({x}, {y}, {z})")
}

fn rounded(value: f32, decimals: u32) -> f32 {
    let steps_per_unit = 10_u32.pow(decimals) as f32;
    (value * steps_per_unit).round() / steps_per_unit
}
