//! Writes a model as a generator, with its levels as rules, and as a monument on a plinth.

use super::{Component, Model, ModelBuilder, Substance};
use glam::{EulerRot, Vec3};
use worldloom_runtime::weave::LIBRARY_VERSION;
use worldloom_runtime::xml::Element;

/// Level 3 keeps the components that reach at least this share of the model's size.
const LARGE_SHARE: f32 = 0.22;
const MONUMENT_HEIGHT_M: f32 = 5.5;
/// A monument is no broader than this, to leave room on a square.
const MONUMENT_BREADTH_M: f32 = 5.0;
const PLINTH_M: f32 = 0.9;

pub fn monument_of(generator: &str) -> String {
    format!("{generator}Monument")
}

fn vector(vector: Vec3) -> String {
    let [x, y, z] = vector
        .to_array()
        .map(|part| (part * 1e5).round() / 1e5 + 0.0);
    format!("({x}, {y}, {z})")
}

fn named(kind: &str, name: &str) -> Element {
    Element::new(kind).with("name", name)
}

impl Substance {
    pub(super) fn material(&self, owner: &str, index: usize) -> Element {
        named("Material", &format!("{owner}_{index}"))
            .with("colour", self.colour)
            .with("pattern", &self.pattern)
    }
}

impl ModelBuilder {
    /// A library with the class `name`, and the class of its monument.
    pub fn generator(&self, model: &Model, name: &str) -> Element {
        let (size, seeds) = (
            model.bounds.size().max(Vec3::splat(1e-3)),
            model.genome.seeds,
        );
        let scope_of = |number: usize| {
            if number == 0 {
                "Base".into()
            } else {
                format!("Component{number}")
            }
        };
        let scopes = model
            .components
            .iter()
            .enumerate()
            .flat_map(|(number, component)| {
                component.places.iter().map(move |place| {
                    let mut scope = named("Scope", &scope_of(number))
                        .with("move", format!("{} * scale", vector(place.origin)))
                        .with("size", format!("{} * scale", vector(component.size)));
                    let angles =
                        <[f32; 3]>::from(place.rotation.normalize().to_euler(EulerRot::YXZ))
                            .map(|it| (it.to_degrees() * 1e3).round() / 1e3);
                    ["turn", "pitch", "roll"]
                        .into_iter()
                        .zip(angles)
                        .filter(|(_, angle)| *angle != 0.0)
                        .for_each(|(name, angle)| scope.set(name, angle));
                    scope
                        .with("material", format!("@{name}_{}", component.substance))
                        .with_child(self.kit.parts[component.part].body.clone())
                })
            });
        let height = |default: f32| {
            named("Property", "Height")
                .with("type", "Number")
                .with("default", default)
                .with("min", 0.05)
                .with("max", 40)
                .with("unit", "m")
        };
        let class = named("Class", name)
            .with(
                "description",
                format!(
                    "Bred from {}: trait seed {}, mutation seed {}",
                    self.kit.name, seeds.traits, seeds.mutation
                ),
            )
            .with_child(height(size.y))
            .with_child(
                named("Method", "BuildMesh").with_child(
                    Element::new("Call")
                        .with("method", "Model")
                        .with("size", "(1, Height, 1)"),
                ),
            )
            .with_child(
                named("Method", "Model")
                    .with_child(named("Let", "scale").with("value", format!("height / {}", size.y)))
                    .with_children(scopes),
            );

        let (base, tall_m) = (
            model.components[0].size.max(size * 0.5) / size.y,
            MONUMENT_HEIGHT_M.min(MONUMENT_BREADTH_M * size.y / size.x.max(size.z)),
        );
        let step = |wider_m: f32, height_m: f32| {
            let side = format!("Height * {:.2} + {wider_m}", base.x.max(base.z));
            Element::new("Box")
                .with("size", format!("({side}, {height_m}, {side})"))
                .with("footing", 0.5)
                .with("omit", "bottom")
        };
        let plinth = named("Scope", "Plinth")
            .with("material", "@Masonry")
            .with_children([step(1.3, PLINTH_M * 0.6), step(0.4, PLINTH_M)]);
        let raised = Element::new("Call")
            .with("method", format!("{name}.Model"))
            .with("move", vector(Vec3::Y * PLINTH_M))
            .with("size", "(1, Height, 1)");
        let monument = named("Class", &monument_of(name))
            .with_child(height((tall_m * 10.0).round().max(1.0) / 10.0))
            .with_child(named("Method", "BuildMesh").with_children([plinth, raised]));

        let target =
            |scope: &str| Element::new("Pointcut").with("expression", format!("->.{scope}"));
        let is_small = |it: &Component| it.size.length() < LARGE_SHARE * size.length();
        let numbered = || model.components.iter().enumerate();
        let stand_in = |(number, it): (usize, &Component)| {
            Some(
                target(&scope_of(number)).with_child(
                    Element::new("ExtrudeMethod")
                        .with("method", self.kit.parts[it.part].coarse.as_ref()?),
                ),
            )
        };
        let ornaments = Vec::from_iter(
            model
                .components
                .iter()
                .any(|it| self.has_ornaments[it.part])
                .then(|| target("Ornament")),
        );
        let rules = [
            ("1", "Delete", ornaments.clone()),
            ("2", "Substitute", numbered().filter_map(stand_in).collect()),
            (
                "3",
                "Delete",
                numbered()
                    .skip(1)
                    .filter(|(_, it)| is_small(it))
                    .map(|(number, _)| target(&scope_of(number)))
                    .collect(),
            ),
            ("physics", "Delete", ornaments),
        ];
        let rules = rules
            .into_iter()
            .filter(|(.., targets)| !targets.is_empty())
            .map(|(level, verb, targets)| {
                let classes = format!("{name}, {}", monument_of(name));
                Element::new("Lod")
                    .with("level", level)
                    .with("class", classes)
                    .with_child(Element::new(verb).with_children(targets))
            });
        let is_used = |(index, _): &(usize, &Substance)| {
            model.components.iter().any(|it| it.substance == *index)
        };
        let materials = self
            .kit
            .substances
            .iter()
            .enumerate()
            .filter(is_used)
            .map(|(index, it)| it.material(name, index));
        Element::new("Library")
            .with("version", LIBRARY_VERSION)
            .with_children(materials)
            .with_children([class, monument])
            .with_children(rules)
    }
}
