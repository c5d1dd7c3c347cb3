//! A kit of parts, as read from a `<PartKit>` file: the shapes from which the genetic algorithm
//! assembles props, and the rules for joining and mutating them. A part that has been placed in a
//! model is called a component.

mod read;

use super::genome::{BASE_COMPONENT, Seeds};
use glam::{Quat, Vec3};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::xml::Element;

/// Where a part's origin is, in fractions of its box: the middle of the bottom.
pub const PART_ORIGIN: Vec3 = Vec3::new(0.5, 0.0, 0.5);

/// The parts, substances and rules of one kind of prop.
#[derive(Debug, Clone, PartialEq)]
pub struct PartKit {
    pub name: String,
    pub title: String,
    /// The limits of the number of components that are added to the base, a model's first
    /// component.
    pub min_components: u8,
    pub max_components: u8,
    /// The maximum number of mutations that one component may have.
    pub max_traits: u8,
    /// The test that scores the kit's models, unless the designer chooses another.
    pub test: FitnessTest,
    pub hole: Hole,
    pub substances: Vec<Substance>,
    /// The role of each component, starting with the base. Any further components use the last
    /// role.
    pub roles: Vec<Role>,
    pub parts: Vec<Part>,
}

/// A way of scoring a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FitnessTest {
    /// Drops the model on a hole in many orientations, and counts how often it falls through.
    Keyhole,
    /// Scores the model as a sword: its balance, its tip and its grip.
    Sword,
}

/// The hole of the keyhole test.
#[derive(Debug, Clone, PartialEq)]
pub struct Hole {
    /// Its size along X.
    pub length_m: f32,
    /// Its size along Z.
    pub width_m: f32,
    /// A generator whose mesh has the hole, in place of a plain slot. The mesh is scaled so that
    /// the hole is `length_m` long.
    pub generator: Option<String>,
}

/// What a component can be made of.
#[derive(Debug, Clone, PartialEq)]
pub struct Substance {
    pub name: String,
    pub colour: Colour,
    pub pattern: String,
    /// In kg/m³.
    pub density: f32,
}

/// Where one component of a model may go, and what it may be made of.
#[derive(Debug, Clone, PartialEq)]
pub struct Role {
    /// The kinds of attachment point that it goes on.
    pub kinds: Vec<String>,
    /// Indices into the kit's substances.
    pub substances: Vec<usize>,
}

/// A shape that a component can have.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub name: String,
    /// The kind of attachment point that it goes on.
    pub fits: String,
    /// The generator XML that builds its mesh.
    pub body: Element,
    /// The generator method that draws a simpler version of the part, from level of detail 2.
    /// `None` for an imported mesh, which has its own levels.
    pub coarse: Option<String>,
    pub size: Vec3,
    /// For X, Y and Z, whether `size` is a multiple of the size of the component that the part is
    /// attached to. Otherwise it is in metres.
    pub follows: [bool; 3],
    /// The point by which it is attached, in fractions of its box.
    pub root: Vec3,
    pub points: Vec<AttachmentPoint>,
    pub traits: Vec<Trait>,
}

/// A place on a part where another can be attached.
#[derive(Debug, Clone, PartialEq)]
pub struct AttachmentPoint {
    pub kind: String,
    /// Its position, in fractions of the part's box.
    pub at: Vec3,
    pub rotation: Quat,
    /// The number of copies of this point, evenly spaced around the part's Y axis.
    pub around: u8,
}

/// What a mutation does to a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MutationKind {
    Translate,
    Rotate,
    Scale,
}

/// A mutation that a part allows.
#[derive(Debug, Clone, PartialEq)]
pub struct Trait {
    pub kind: MutationKind,
    /// The index of the axis (0 is X), or `None` for all three.
    pub axis: Option<usize>,
    /// The limits of the amount: a fraction of the part's size for a translation, degrees for a
    /// rotation, or a factor for a scale.
    pub min: f32,
    pub max: f32,
    /// The amount is rounded to a multiple of this.
    pub step: Option<f32>,
}

impl PartKit {
    /// Reads and validates the root element of a kit's file.
    pub fn read(root: &Element) -> Result<Self> {
        read::part_kit(root)
    }

    /// Returns the number of components that these seeds add to the base.
    pub fn component_count(&self, seeds: Seeds) -> u8 {
        let choices = usize::from(self.max_components - self.min_components) + 1;
        let key = seeds.trait_key(BASE_COMPONENT).label("count");
        self.min_components + key.below(choices) as u8
    }

    /// Returns the role of the component with this number. The base is number 0.
    pub(super) fn role(&self, component: u8) -> &Role {
        &self.roles[usize::from(component).min(self.roles.len() - 1)]
    }
}

impl FitnessTest {
    /// Each test with its name in files.
    pub const NAMES: &[(&str, Self)] = &[
        (Self::Keyhole.name(), Self::Keyhole),
        (Self::Sword.name(), Self::Sword),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Keyhole => "keyhole",
            Self::Sword => "sword",
        }
    }

    /// Returns the score of a model that passes every case of the test.
    pub fn max_score(self) -> f32 {
        self.case_count() as f32
    }

    /// Returns the number of drops, or of criteria.
    pub(super) const fn case_count(self) -> usize {
        match self {
            Self::Keyhole => 24,
            Self::Sword => 3,
        }
    }
}

impl MutationKind {
    /// Each kind with its name in files.
    pub const NAMES: &[(&str, Self)] = &[
        (Self::Translate.name(), Self::Translate),
        (Self::Rotate.name(), Self::Rotate),
        (Self::Scale.name(), Self::Scale),
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Translate => "translate",
            Self::Rotate => "rotate",
            Self::Scale => "scale",
        }
    }
}
