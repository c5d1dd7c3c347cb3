//! Divides a plan, with its overhang, into the sloping planes of a roof.

use super::{RoofDesign, gables};
use crate::geometry::polygon::{Corner, Moved, Polygon, Skeleton};
use crate::weave::language::{FaceKind, RoofForm};
use glam::Vec2;

/// How far a roof oversails a gable, and how far a mansard oversails at all, as shares of the
/// overhang.
const VERGE_SHARE: f32 = 0.7;
const MANSARD_OVERHANG_SHARE: f32 = 0.35;
/// A ridge along the street would be too high over a house whose half depth is more than this.
const MAX_BROADSIDE_RUN_M: f32 = 8.5;
const MAX_PITCH_DEGREES: f32 = 85.0;
/// A mansard's lower and upper slopes, and how far in from the wall they meet.
const MANSARD_GRADES: [f32; 2] = [2.3, 0.35];
const MANSARD_KNEE_M: f32 = 1.15;
/// Two slopes meet in a ridge if their uphill directions, as unit vectors, differ by this much.
const MIN_FOLD: f32 = 0.5;
const MIN_EDGE_M: f32 = 0.003;

/// What lies along one edge of a slope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Border {
    /// It hangs over a wall, and shows its thickness.
    Overhanging,
    /// It ends on a wall.
    Flush,
    /// A ridge or a hip. Only one of the two slopes has this.
    Ridge,
    Inner,
}

/// One plane of a roof's underside.
pub struct Slope {
    pub outline: Polygon<Border>,
    /// The level unit vector in which it rises, and by how much for each metre.
    pub uphill: Vec2,
    pub grade: f32,
    /// Its height above the top of the walls, at the plan's origin.
    height_at_origin_m: f32,
}

impl Slope {
    pub fn height_at(&self, at: Vec2) -> f32 {
        self.height_at_origin_m + self.uphill.dot(at) * self.grade
    }
}

#[derive(Clone, Copy, PartialEq)]
struct WallTop {
    is_party: bool,
    is_gable: bool,
}

fn border_of<Label>(edge: Moved<Label>) -> Border {
    if edge.distance > 0.0 {
        Border::Overhanging
    } else {
        Border::Flush
    }
}

/// Returns the grade of a design's pitch, or a lower one that keeps within its rise over `run_m`.
fn grade(design: &RoofDesign, run_m: f32) -> f32 {
    let pitch_rad = design.pitch_degrees.min(MAX_PITCH_DEGREES).to_radians();
    libm::tanf(pitch_rad).min(design.max_rise_m / run_m.max(MIN_EDGE_M))
}

pub fn shed(polygon: &Polygon<FaceKind>, design: &RoofDesign) -> Vec<Slope> {
    let runs = polygon.points().map(|point| design.uphill.dot(point));
    let lowest = runs.clone().fold(f32::MAX, f32::min);
    let grade = grade(design, runs.fold(f32::MIN, f32::max) - lowest);
    let eaves = polygon.grown(|kind| {
        if kind == FaceKind::Party {
            0.0
        } else {
            design.overhang_m
        }
    });
    vec![Slope {
        outline: eaves.relabelled(|_, edge| border_of(edge)),
        uphill: design.uphill,
        grade,
        height_at_origin_m: -lowest * grade,
    }]
}

/// Returns the slopes of a gable, hip or mansard roof. Where the gables that it would like do not
/// fit the plan, it has fewer.
pub fn pitched(polygon: &Polygon<FaceKind>, design: &RoofDesign) -> Option<Vec<Slope>> {
    let may_be_gable = |kind| design.form == RoofForm::Gable || kind == FaceKind::Party;
    if design.is_broadside
        && let Some(sides) = gables::sides(polygon, may_be_gable)
        && let Some(roof) = PitchedRoof::over(polygon, &sides, design)
        && roof.run_m() <= MAX_BROADSIDE_RUN_M
    {
        return Some(roof.slopes(design));
    }
    let roof = PitchedRoof::over(polygon, &gables::ends(polygon, may_be_gable), design)
        .or_else(|| PitchedRoof::over(polygon, &vec![false; polygon.corner_count()], design))?;
    Some(roof.slopes(design))
}

struct PitchedRoof {
    skeleton: Skeleton,
    /// For each of the skeleton's edges, the wall that it overhangs.
    eaves: Vec<Moved<WallTop>>,
    /// The least overhang of any slope. That far in, the roof is level with the top of the walls.
    overhang_m: f32,
}

impl PitchedRoof {
    fn over(polygon: &Polygon<FaceKind>, is_gable: &[bool], design: &RoofDesign) -> Option<Self> {
        let overhang_m = match design.form {
            RoofForm::Mansard => design.overhang_m * MANSARD_OVERHANG_SHARE,
            _ => design.overhang_m,
        };
        let walls = polygon.relabelled(|index, kind| WallTop {
            is_party: kind == FaceKind::Party,
            is_gable: is_gable[index],
        });
        let outline = walls.grown(|wall| match wall {
            WallTop { is_party: true, .. } => 0.0,
            WallTop { is_gable: true, .. } => overhang_m * VERGE_SHARE,
            WallTop { .. } => overhang_m,
        });

        let eaves = Vec::from_iter(outline.edges().map(|edge| edge.label));
        let sloping = eaves.iter().filter(|edge| !edge.label.is_gable);
        Some(Self {
            overhang_m: sloping.map(|edge| edge.distance).reduce(f32::min)?,
            skeleton: Skeleton::of(&outline.relabelled(|_, edge| f32::from(!edge.label.is_gable)))?,
            eaves,
        })
    }

    /// Returns the level distance from the walls to the highest ridge.
    fn run_m(&self) -> f32 {
        self.skeleton.greatest_depth() - self.overhang_m
    }

    fn slopes(&self, design: &RoofDesign) -> Vec<Slope> {
        let run_m = self.run_m();
        let mut slopes = Vec::new();
        for (index, edge) in self.skeleton.edges.iter().enumerate() {
            if self.eaves[index].label.is_gable {
                continue;
            }
            let uphill = -edge.outward();
            let at_wall = uphill.dot(edge.from) + self.overhang_m;
            let mut add = |mut outline: Polygon<Border>, grade: f32, height_at_origin_m: f32| {
                outline.simplify(MIN_EDGE_M);
                if !outline.is_empty() {
                    slopes.push(Slope {
                        outline,
                        uphill,
                        grade,
                        height_at_origin_m,
                    });
                }
            };

            let outline = self.outline_of(index);
            if design.form == RoofForm::Mansard {
                let [steep, gentle] = MANSARD_GRADES;
                let gentle = gentle.min(grade(design, 2.0 * run_m));
                let knee = at_wall + MANSARD_KNEE_M;
                add(
                    outline.clipped(uphill, knee, Border::Ridge),
                    steep,
                    -at_wall * steep,
                );
                add(
                    outline.clipped(-uphill, -knee, Border::Inner),
                    gentle,
                    MANSARD_KNEE_M * steep - knee * gentle,
                );
            } else {
                let grade = grade(design, run_m);
                add(outline, grade, -at_wall * grade);
            }
        }
        slopes
    }

    fn outline_of(&self, index: usize) -> Polygon<Border> {
        let face = &self.skeleton.faces[index];
        let mut ring = Vec::with_capacity(face.len());
        for (position, corner) in face.iter().enumerate() {
            let label = match corner.label {
                None => border_of(self.eaves[index]),
                Some(other) if self.eaves[other].label.is_gable => border_of(self.eaves[other]),
                Some(other) => {
                    let fold =
                        self.skeleton.edges[index].outward() - self.skeleton.edges[other].outward();
                    let into_face = (face[(position + 1) % face.len()].at - corner.at).perp();
                    let is_ridge =
                        index < other && fold.length() > MIN_FOLD && fold.dot(into_face) > 0.0;
                    if is_ridge {
                        Border::Ridge
                    } else {
                        Border::Inner
                    }
                }
            };
            ring.push(Corner {
                at: corner.at,
                label,
            });
        }
        Polygon { rings: vec![ring] }
    }
}
