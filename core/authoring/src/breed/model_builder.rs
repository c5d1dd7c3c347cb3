//! Builds, scores and exports the models of the genetic algorithm that breeds props. It compiles
//! the mesh program of each part in a kit once, and then assembles any number of models from those
//! parts.

use super::assembly::Assembler;
use super::drop_test::{DropResult, DropTest};
use super::emit::{self, material_element};
use super::fitness::{self, Evaluation};
use super::genome::Genome;
use super::keyhole::Keyhole;
use super::model::BredModel;
use super::part_kit::{FitnessTest, Hole, Part, PartKit};
use glam::Quat;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{
    Invocation, LIBRARY_VERSION, Library, Machine, Material, ScopeTree, Tape, Woven,
};
use worldloom_runtime::xml::Element;

/// The prefix of the names of a kit's classes and materials, so that none clashes with a project's.
const NAME_PREFIX: &str = "BreedingStock";

/// A kit of parts, ready to make models.
pub struct ModelBuilder {
    pub kit: PartKit,
    /// The plate with a hole that the keyhole test drops models on.
    pub keyhole: Keyhole,
    /// The materials that models' meshes refer to: the project's, and then one for each of the
    /// kit's substances (a colour with a density).
    pub materials: Vec<Material>,
    /// For each part, the compiled program that builds its mesh at a given size.
    tapes: Vec<Tape>,
    /// For each part, whether it has a scope named `Ornament`, which coarser levels of detail omit.
    has_ornaments: Vec<bool>,
}

impl ModelBuilder {
    /// Compiles a kit's parts. `load` must load the project's generators, together with the
    /// `<Library>` that it is given.
    pub fn new(kit: PartKit, load: impl FnOnce(Element) -> Result<Library>) -> Result<Self> {
        let library = load(parts_library(&kit))?;

        let woven_parts = (0..kit.parts.len())
            .map(|index| weave_without_stages(&library, &part_class_name(index)))
            .collect::<Result<Vec<_>>>()?;
        let keyhole = keyhole(&kit.hole, &library)?;
        let tapes = woven_parts
            .iter()
            .map(|woven| woven.compile(&["Size"]))
            .collect::<Result<_>>()?;

        Ok(Self {
            kit,
            keyhole,
            materials: library.materials,
            tapes,
            has_ornaments: woven_parts.iter().map(has_ornaments).collect(),
        })
    }

    /// Assembles the model that a genome describes.
    pub fn grow(&self, genome: &Genome) -> Result<BredModel> {
        let assembler = Assembler {
            kit: &self.kit,
            tapes: &self.tapes,
            first_substance_material: self.materials.len() - self.kit.substances.len(),
        };
        assembler.grow(genome)
    }

    /// Scores a model by a test.
    pub fn evaluate(&self, model: &BredModel, test: FitnessTest) -> Evaluation {
        match test {
            FitnessTest::Keyhole => fitness::keyhole_test(&self.keyhole, model, &self.kit),
            FitnessTest::Sword => fitness::sword_test(model),
        }
    }

    /// Returns whether this builder is certain to give `model` the score that `other` gave
    /// `other_model`, so that the slow test can be skipped.
    pub fn evaluates_like(&self, other: &Self, [model, other_model]: [&BredModel; 2]) -> bool {
        let mut components = model.components.iter().zip(&other_model.components);
        self.kit == other.kit
            && self.keyhole == other.keyhole
            && model.genome == other_model.genome
            && model.mass == other_model.mass
            && components.all(|(a, b)| a.hulls == b.hulls && a.corners().eq(b.corners()))
    }

    /// Drops a model on the keyhole in one orientation.
    pub fn simulate_drop(&self, model: &BredModel, rotation: Quat) -> DropResult {
        DropTest::new(&self.keyhole, model, &self.kit).simulate(rotation)
    }

    /// Exports a model as generator XML: a `<Library>` that draws it as the class `name`, and also
    /// as a monument for town squares.
    pub fn generator(&self, model: &BredModel, name: &str) -> Element {
        emit::library(&self.kit, &self.has_ornaments, model, name)
    }
}

/// Builds a `<Library>` with a class for each of a kit's parts, and a material for each substance.
fn parts_library(kit: &PartKit) -> Element {
    let mut library = Element::new("Library").with("version", LIBRARY_VERSION);
    for (index, part) in kit.parts.iter().enumerate() {
        library = library.with_child(part_class(index, part));
    }
    for (index, substance) in kit.substances.iter().enumerate() {
        library = library.with_child(material_element(substance, NAME_PREFIX, index));
    }
    library
}

fn part_class_name(index: usize) -> String {
    format!("{NAME_PREFIX}{index}")
}

/// Builds a class that draws a part at the size that its `Size` property gives.
fn part_class(index: usize, part: &Part) -> Element {
    let size = Element::new("Property")
        .with("name", "Size")
        .with("type", "Vector")
        .with("default", "(1, 1, 1)");
    let build_mesh = Element::new("Method")
        .with("name", "BuildMesh")
        .with_child(part.body.clone().with("size", "Size"));

    Element::new("Class")
        .with("name", part_class_name(index))
        .with_child(size)
        .with_child(build_mesh)
}

/// Expands a generator into a tree of statements, at full detail and with none of its stages
/// (patches to its code) applied.
fn weave_without_stages(library: &Library, generator: &str) -> Result<Woven> {
    library.weave_first_stages(&library.generator(generator)?, 0)
}

fn has_ornaments(part: &Woven) -> bool {
    let scope_tree = ScopeTree::of(part);
    scope_tree
        .entries
        .iter()
        .any(|entry| entry.step() == "Ornament")
}

/// Builds the keyhole from a generator's mesh if the kit names one, and otherwise as a plain slot.
fn keyhole(hole: &Hole, library: &Library) -> Result<Keyhole> {
    let Some(generator) = &hole.generator else {
        return Ok(Keyhole::slot(hole.length_m, hole.width_m));
    };

    let tape = weave_without_stages(library, generator)?.compile(&[])?;
    let mut mesh = Mesh::default();
    Machine::default().run(&tape, &Invocation::default(), &mut mesh)?;

    let message = "has no hole through its middle, so it cannot be a keyhole";
    Keyhole::from_mesh(&mesh, hole.length_m).ok_or_else(|| Error::invalid(generator, message))
}
