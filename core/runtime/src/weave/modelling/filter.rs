//! Chooses among the faces of a polygon or a roof, by their kind and by where they point.

use crate::error::suggest;
use crate::weave::language::FaceKind;
use crate::weave::shapes::{LocalFrame, Side, SideSet};
use glam::Vec3A;

/// The faces that a statement is for. An empty set stands for all.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct FaceFilter {
    /// A bit for each [`FaceKind`].
    kinds: u16,
    /// The sides of the frame that the faces point towards.
    pub facing: SideSet,
}

impl FaceFilter {
    /// Parses a list of kinds that are separated by spaces or commas. `wall` stands for all three kinds
    /// of edge.
    pub fn of_kinds(names: &str) -> Result<Self, String> {
        let mut filter = Self::default();
        for name in names.replace(',', " ").split_whitespace() {
            if name == "wall" {
                for &(_, kind) in FaceKind::EDGES {
                    filter.kinds |= 1 << kind as u16;
                }
            } else if let Some(&(_, kind)) =
                FaceKind::NAMES.iter().find(|(known, _)| *known == name)
            {
                filter.kinds |= 1 << kind as u16;
            } else {
                let known = FaceKind::NAMES
                    .iter()
                    .map(|(known, _)| *known)
                    .chain(["wall"]);
                return Err(format!(
                    "has `{name}`, which is not a kind of face{}",
                    suggest(name, known)
                ));
            }
        }
        Ok(filter)
    }

    pub(super) fn accepts_kind(self, kind: FaceKind) -> bool {
        if self.kinds == 0 {
            // These two have no area, so they are taken only by name.
            return !matches!(kind, FaceKind::Ridge | FaceKind::Summit);
        }
        self.kinds & (1 << kind as u16) != 0
    }

    pub(super) fn accepts_normal(self, normal: Vec3A, frame: &LocalFrame) -> bool {
        self.facing == SideSet::default() || self.facing.contains(side_faced(normal, frame))
    }
}

/// Returns the side of a frame that a direction points towards. Only what is nearly level faces the
/// top or the bottom, so that a roof's slopes are told apart.
fn side_faced(normal: Vec3A, frame: &LocalFrame) -> Side {
    const LEVEL_COSINE: f32 = 0.99;
    let [right, up, front] = frame.axes.map(|axis| axis.dot(normal));
    if up.abs() > LEVEL_COSINE {
        if up > 0.0 { Side::Top } else { Side::Bottom }
    } else if front.abs() >= right.abs() {
        if front > 0.0 { Side::Front } else { Side::Back }
    } else if right > 0.0 {
        Side::Right
    } else {
        Side::Left
    }
}
