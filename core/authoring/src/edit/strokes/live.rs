//! A paint or sculpt stroke in progress. Both mouse drags and scripted edits run through
//! [`LiveStroke`], so they give the same result.

use super::lift::LiftStroke;
use super::{Brush, PaintLayer, PaintStroke, PaintedLayer, SculptGround, SculptStroke};
use crate::edit::context::{Action, Context, WorldSource};
use crate::edit::{Edit, UseBiomes, keeping};
use crate::project::Project;
use glam::Vec2;
use worldloom_runtime::error::{Error, Result};

/// How far outside the world a stroke may go, in multiples of the world's longer side. Stepping to
/// a more distant point would take too long.
const MAX_OUTSIDE_WORLD_SIDES: f32 = 10.0;

/// A stroke that grows as the pointer moves.
pub struct LiveStroke(StrokeKind);

enum StrokeKind {
    Paint(PaintStroke),
    Sculpt(SculptStroke),
    /// Raises or lowers the ground by an exact height.
    Lift(LiftStroke),
}

impl LiveStroke {
    /// Applies a `sculpt` or a `paint` edit, and returns the stroke so that it can be extended. On
    /// an error the project is left unchanged.
    pub fn begin(edit: &Edit, project: &mut Project, world: WorldSource<'_>) -> Result<Self> {
        let mut context = Context::new(project, world);
        keeping::keep_towns(&mut context);
        let stroke = match edit {
            Edit::Sculpt(edit) => Self::sculpt(edit, &mut context)?,
            Edit::Paint(edit) => Self::paint(edit, &mut context)?,
            _ => return Err(Error::invalid(edit.undo_name(), "is not a stroke")),
        };
        *project = context.project;
        Ok(stroke)
    }

    /// Continues the stroke in a straight line. A point far outside the world is ignored.
    pub fn extend(&mut self, project: &mut Project, to_m: Vec2) {
        if !is_in_reach(to_m, project) {
            return;
        }
        match &mut self.0 {
            StrokeKind::Paint(stroke) => stroke.extend(project, to_m),
            StrokeKind::Sculpt(stroke) => stroke.extend(project, to_m),
            StrokeKind::Lift(stroke) => stroke.extend(project, to_m),
        }
    }

    /// Applies the brush again without moving it, as when the mouse is held still. Only sculpting
    /// accumulates, so other strokes ignore this.
    pub fn dwell(&mut self, project: &mut Project) {
        if let StrokeKind::Sculpt(stroke) = &mut self.0 {
            stroke.dwell(project);
        }
    }

    fn paint(edit: &PaintLayer, context: &mut Context<'_>) -> Result<Self> {
        let brush = Brush::checked(edit.diameter_m, edit.strength, edit.falloff)?;
        // A project of format 1 has no biomes until one is painted.
        if edit.layer == PaintedLayer::Biome
            && context.project.trees.is_some()
            && edit.paint(&context.project).is_err()
        {
            UseBiomes {}.apply(context)?;
        }
        let paint = edit.paint(&context.project)?;
        let start_m = checked_start(&edit.points, brush, context)?;

        let project = &mut context.project;
        let mut stroke = Self(StrokeKind::Paint(PaintStroke::new(project, brush, paint)));
        stroke.extend(project, start_m);
        stroke.follow(project, &edit.points);
        Ok(stroke)
    }

    fn sculpt(edit: &SculptGround, context: &mut Context<'_>) -> Result<Self> {
        let brush = edit.checked_brush()?;
        let lift_m = edit.checked_lift_m()?;
        let start_m = checked_start(&edit.points, brush, context)?;
        let base = context.base_land()?;

        let project = &mut context.project;
        let kind = match lift_m {
            Some(lift_m) => {
                let stroke = LiftStroke::start(project, &base, brush, lift_m, start_m);
                let diameter_m = (2.0 * stroke.radius_m).round();
                if diameter_m > brush.diameter_m + 1.0 {
                    context.note(format!(
                        "the brush was widened to {diameter_m} m, since the terrain grid is too \
                         coarse for a smaller brush"
                    ));
                }
                StrokeKind::Lift(stroke)
            }
            None => StrokeKind::Sculpt(SculptStroke::start(
                project,
                base,
                brush,
                edit.mode(),
                start_m,
            )),
        };
        let mut stroke = Self(kind);
        stroke.follow(&mut context.project, &edit.points);
        Ok(stroke)
    }

    /// Continues the stroke from a path's first point to its last. A repeated point calls `dwell`.
    fn follow(&mut self, project: &mut Project, points_m: &[Vec2]) {
        for pair in points_m.windows(2) {
            if pair[0] == pair[1] {
                self.dwell(project);
            } else {
                self.extend(project, pair[1]);
            }
        }
    }
}

fn is_in_reach(at_m: Vec2, project: &Project) -> bool {
    at_m.is_finite()
        && distance_outside_m(at_m, project)
            <= MAX_OUTSIDE_WORLD_SIDES * project.size_m().max_element()
}

fn distance_outside_m(at_m: Vec2, project: &Project) -> f32 {
    at_m.distance(at_m.clamp(Vec2::ZERO, project.size_m()))
}

/// Checks a stroke's points, and returns the first.
fn checked_start(points_m: &[Vec2], brush: Brush, context: &mut Context<'_>) -> Result<Vec2> {
    let project = &context.project;
    let size_m = project.size_m();
    let Some(&start_m) = points_m.first() else {
        return Err(Error::invalid(
            "points",
            "a stroke needs at least one point",
        ));
    };
    if let Some(far_m) = points_m.iter().find(|&&at_m| !is_in_reach(at_m, project)) {
        let message =
            format!("{far_m} is far outside the world, which is from [0, 0] to {size_m} m");
        return Err(Error::invalid("points", message));
    }

    let radius_m = brush.diameter_m / 2.0;
    let min_m = points_m.iter().copied().fold(start_m, Vec2::min) - radius_m;
    let max_m = points_m.iter().copied().fold(start_m, Vec2::max) + radius_m;
    if min_m.cmpgt(size_m).any() || max_m.cmplt(Vec2::ZERO).any() {
        context.note(format!(
            "the stroke misses the world, which is from [0, 0] to {size_m} m"
        ));
    }
    Ok(start_m)
}

impl Action for SculptGround {
    fn undo_name(&self) -> String {
        format!("{} ground", self.mode().name())
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        LiveStroke::sculpt(self, context)?;
        Ok(())
    }
}

impl Action for PaintLayer {
    fn undo_name(&self) -> String {
        self.step_name()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        LiveStroke::paint(self, context)?;
        Ok(())
    }
}
