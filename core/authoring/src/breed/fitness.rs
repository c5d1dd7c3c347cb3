//! The genetic algorithm's fitness tests, which score a model for selection. The keyhole test drops
//! the model on a hole in many orientations, and the sword test rates its shape as a sword.

use super::drop_test::DropTest;
use super::keyhole::Keyhole;
use super::model::BredModel;
use super::part_kit::{FitnessTest, PartKit};
use super::sword;
use glam::{Quat, Vec3};

/// The indices of the axes that the keyhole test rotates a model about: Y, then X, then Z, as in
/// Figure I of Levasseur's "Procedurally Generated Genetic Keys".
const DROP_AXES: [usize; 3] = [1, 0, 2];
const DROPS_PER_AXIS: u16 = (FitnessTest::Keyhole.case_count() / DROP_AXES.len()) as u16;
const DEGREES_PER_DROP: u16 = 360 / DROPS_PER_AXIS;

/// The weight of the best orientation in the fitness. Its term is at most 2, so with this weight it
/// adds less than one passed drop does.
const TIE_BREAK_WEIGHT: f32 = 0.45;

/// One check within a fitness test, which a model passes or fails.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum TestCase {
    /// A drop on the keyhole, with the model turned about one axis.
    Drop {
        /// 0 for X, 1 for Y or 2 for Z.
        axis: usize,
        degrees: u16,
    },
    /// A criterion of the sword test, by name.
    Criterion(&'static str),
}

/// Whether a model passed one case.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CaseResult {
    pub case: TestCase,
    pub passes: bool,
}

/// A drop through the keyhole in the best orientation that was found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BestDrop {
    pub rotation: Quat,
    /// The fraction of the opening that the model leaves free. It is negative if the model is too
    /// large.
    pub spare: f32,
    pub passes: bool,
}

/// How a model did in a fitness test.
#[derive(Debug, Clone, PartialEq)]
pub struct Evaluation {
    pub cases: Vec<CaseResult>,
    /// The number of drops passed, or the sum of how well each criterion is met.
    pub score: f32,
    /// The drop in the best orientation. It is `None` for the sword test.
    pub best: Option<BestDrop>,
}

impl TestCase {
    /// Returns the orientation in which the model is dropped, if this is a drop.
    pub fn rotation(self) -> Option<Quat> {
        match self {
            Self::Drop { axis, degrees } => Some(drop_rotation(axis, degrees)),
            Self::Criterion(_) => None,
        }
    }
}

impl Evaluation {
    /// Returns the value that selection ranks by: the score, plus a tie-break for how well the
    /// model fits in its best orientation. That also guides models that pass no drop yet.
    pub fn fitness(&self) -> f32 {
        match self.best {
            Some(BestDrop { spare, passes, .. }) => {
                // Maps `spare`, which is at most 1 and has no lower limit, to between 0 and 1.
                let fit = 1.0 / (2.0 - spare);
                self.score + TIE_BREAK_WEIGHT * (f32::from(passes) + fit)
            }
            None => self.score,
        }
    }
}

/// Drops a model in each standard orientation, and then in the best that can be found.
pub fn keyhole_test(keyhole: &Keyhole, model: &BredModel, kit: &PartKit) -> Evaluation {
    let test = DropTest::new(keyhole, model, kit);

    let mut cases = Vec::new();
    for axis in DROP_AXES {
        for step in 0..DROPS_PER_AXIS {
            let degrees = step * DEGREES_PER_DROP;
            let passes = test.simulate(drop_rotation(axis, degrees)).passes;
            cases.push(CaseResult {
                case: TestCase::Drop { axis, degrees },
                passes,
            });
        }
    }

    let best = keyhole.best_orientation(model);
    let passes_at_best = test.simulate(best.rotation).passes;

    Evaluation {
        score: cases.iter().filter(|result| result.passes).count() as f32,
        cases,
        best: Some(BestDrop {
            rotation: best.rotation,
            spare: best.spare,
            passes: passes_at_best,
        }),
    }
}

/// Scores a model as a sword. A criterion is passed only if it is met in full.
pub fn sword_test(model: &BredModel) -> Evaluation {
    let criteria = sword::criteria(model);
    let cases = criteria.map(|criterion| CaseResult {
        case: TestCase::Criterion(criterion.name),
        passes: criterion.score >= 1.0,
    });

    Evaluation {
        cases: cases.into(),
        score: criteria.iter().map(|criterion| criterion.score).sum(),
        best: None,
    }
}

fn drop_rotation(axis: usize, degrees: u16) -> Quat {
    Quat::from_axis_angle(Vec3::AXES[axis], f32::from(degrees).to_radians())
}
