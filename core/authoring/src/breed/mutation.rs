//! Applies random mutations (translations, rotations and scalings) to one part of a bred model. The
//! part's "traits" list the mutations that it allows, and their ranges.

use super::part_kit::{MutationKind, Part, Trait};
use glam::{Quat, Vec3};
use worldloom_runtime::geometry::Key;

/// One change that was made to a part.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mutation {
    pub kind: MutationKind,
    /// The index of an axis, or `None` for all three.
    pub axis: Option<usize>,
    /// A fraction of the part's box, an angle in degrees or a factor, according to the kind.
    pub amount: f32,
}

/// A part after its mutations.
pub struct MutatedPart {
    pub mutations: Vec<Mutation>,
    pub scale: Vec3,
    pub rotation: Quat,
    /// The point by which the part is attached, from 0 to 1 along each side of its box.
    pub root: Vec3,
}

impl MutatedPart {
    /// Applies `count` random mutations, or none if the part has no traits.
    pub fn new(part: &Part, key: Key, count: u8) -> Self {
        let mut mutated = Self {
            mutations: Vec::new(),
            scale: Vec3::ONE,
            rotation: Quat::IDENTITY,
            root: part.root,
        };

        for index in 0..count {
            let key = key.with(index.into());
            if let Some(chosen) = part.traits.get(key.below(part.traits.len())) {
                mutated.apply(chosen, random_amount(chosen, key));
            }
        }
        mutated
    }

    fn apply(&mut self, chosen: &Trait, amount: f32) {
        let axes = chosen.axis.map_or(Vec3::ONE, |axis| Vec3::AXES[axis]);
        match chosen.kind {
            // Translate by moving the root within the part's box, so the part stays attached.
            MutationKind::Translate => {
                self.root = (self.root - axes * amount).clamp(Vec3::ZERO, Vec3::ONE);
            }
            MutationKind::Rotate => {
                self.rotation = Quat::from_axis_angle(axes, amount.to_radians()) * self.rotation;
            }
            MutationKind::Scale => {
                // Scalings multiply, so the product is also kept within the trait's range.
                let scaled = (self.scale * amount).map(|scale| scale.clamp(chosen.min, chosen.max));
                self.scale = Vec3::select(axes.cmpgt(Vec3::ZERO), scaled, self.scale);
            }
        }
        self.mutations.push(Mutation {
            kind: chosen.kind,
            axis: chosen.axis,
            amount,
        });
    }
}

/// Picks a random amount in a trait's range, rounded to its step.
fn random_amount(chosen: &Trait, key: Key) -> f32 {
    let amount = key.label("magnitude").between(chosen.min, chosen.max);
    let rounded = match chosen.step {
        Some(step) => (amount / step).round() * step,
        None => amount,
    };
    rounded.clamp(chosen.min, chosen.max)
}
