//! A kit of parts: what models are bred from, as a `<PartKit>` file gives it.

mod read;

use super::genome::Seeds;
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
    /// The limits of the number of components that are added to the base.
    pub min_components: u8,
    pub max_components: u8,
    /// The most mutations that one component may have.
    pub max_traits: u8,
    /// The test that scores its models, unless the designer chooses another.
    pub test: FitnessTest,
    pub hole: Hole,
    pub substances: Vec<Substance>,
    /// The base's role, then one for each component. The last is also for all further components.
    pub roles: Vec<Role>,
    pub parts: Vec<Part>,
}

/// A way of scoring a model.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FitnessTest {
    /// Drops it on a hole in many orientations, and counts those in which it falls through.
    Keyhole,
    /// Scores its balance, its point and its grip.
    Sword,
}

/// The hole of the keyhole test.
#[derive(Debug, Clone, PartialEq)]
pub struct Hole {
    /// Its size along X.
    pub length_m: f32,
    /// Its size along Z.
    pub width_m: f32,
    /// A generator whose mesh has the hole, in place of a plain slot. It is scaled to the length.
    pub generator: Option<String>,
}

/// What a component can be made of.
#[derive(Debug, Clone, PartialEq)]
pub struct Substance {
    pub name: String,
    pub colour: Colour,
    pub pattern: String,
    /// In kilograms a cubic metre.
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
    /// The statement that draws it.
    pub body: Element,
    /// The method that stands in for it from level 2.
    pub coarse: Option<String>,
    pub size: Vec3,
    /// The axes on which its size is a multiple of that of the component that it is attached to.
    pub follows: [bool; 3],
    /// Where it is held, in fractions of its box.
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
    /// What goes on it is repeated this many times around the part's Y axis.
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
    /// `None` is all three.
    pub axis: Option<usize>,
    /// The limits of the amount, which is a fraction of the part, degrees or a factor.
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

    /// The number of components that these seeds add to the base.
    pub fn component_count(&self, seeds: Seeds) -> u8 {
        let choices = usize::from(self.max_components - self.min_components) + 1;
        self.min_components + seeds.trait_key(0).label("count").below(choices) as u8
    }

    /// The role of the component with this number. The base is number 0.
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

    /// The score of a model that passes every case of the test.
    pub fn max_score(self) -> f32 {
        self.case_count() as f32
    }

    /// The number of drops, or of criteria.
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
