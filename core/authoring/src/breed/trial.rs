//! Scores a model by a test.

use super::{Fall, Model, ModelBuilder, ORIENTATIONS, sword};
use glam::{Quat, Vec3};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    Keyhole,
    Sword,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Check {
    /// An axis, and degrees about it.
    Drop(usize, u16),
    Criterion(&'static str),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    pub checks: Vec<(Check, bool)>,
    /// The passes; or for a sword, how nearly each criterion is met, added up.
    pub score: f32,
    /// For a keyhole: the best orientation that was found, the share of the opening to spare, and whether it passes so.
    pub best: Option<(Quat, f32, bool)>,
}

impl Trial {
    pub const NAMES: &[(&str, Self)] = &[("keyhole", Self::Keyhole), ("sword", Self::Sword)];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn full_score(self) -> f32 {
        [ORIENTATIONS.len() as f32, 3.0][self as usize]
    }
}

impl Check {
    pub fn rotation(self) -> Option<Quat> {
        let Self::Drop(axis, degrees) = self else {
            return None;
        };
        Some(Quat::from_axis_angle(
            Vec3::AXES[axis],
            f32::from(degrees).to_radians(),
        ))
    }
}

impl Verdict {
    /// The best orientation decides between equal scores, and so guides models that pass nothing yet.
    pub fn fitness(&self) -> f32 {
        self.score
            + self.best.map_or(0.0, |(_, spare, passes)| {
                0.45 * (f32::from(passes) + 1.0 / (2.0 - spare))
            })
    }
}

impl ModelBuilder {
    pub fn let_fall(&self, model: &Model, rotation: Quat) -> Fall {
        self.keyhole
            .let_fall(model, &self.keyhole.body(model, &self.kit), rotation)
    }

    /// Whether its own model must get the verdict that `other` gave to another.
    pub fn judges_like(&self, other: &Self, [own, others]: [&Model; 2]) -> bool {
        (&self.kit, &self.keyhole, &own.genome, own.mass)
            == (&other.kit, &other.keyhole, &others.genome, others.mass)
            && own
                .components
                .iter()
                .zip(&others.components)
                .all(|(a, b)| a.hulls == b.hulls && a.corners().eq(b.corners()))
    }

    pub fn judge(&self, model: &Model, trial: Trial) -> Verdict {
        if trial == Trial::Sword {
            let criteria = sword::criteria(model);
            let checks = criteria
                .map(|(name, share)| (Check::Criterion(name), share >= 1.0))
                .into();
            return Verdict {
                checks,
                score: criteria.iter().map(|(_, share)| share).sum(),
                best: None,
            };
        }
        let body = self.keyhole.body(model, &self.kit);
        let passes = |rotation| self.keyhole.let_fall(model, &body, rotation).passes;
        let drops = ORIENTATIONS.map(|(axis, degrees)| Check::Drop(axis, degrees));
        let checks = Vec::from(drops.map(|check| (check, check.rotation().is_some_and(passes))));
        let (rotation, spare) = self.keyhole.best_orientation(model);
        let best = Some((rotation, spare, passes(rotation)));
        Verdict {
            score: checks.iter().filter(|(_, passes)| *passes).count() as f32,
            checks,
            best,
        }
    }
}
