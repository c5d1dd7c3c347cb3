//! Lays out one town of rings, as SOLUM does. [`plan`] lists the steps, and each is a module of
//! functions that work on a shared [`TownDraft`].

mod amend;
mod clearing;
mod dead_ends;
mod draft;
mod furniture;
mod growth;
mod houses;
mod landmarks;
mod lanes;
mod lots;
mod main_streets;
mod outliers;
mod port;
mod street_router;
mod street_rules;
mod walls;

pub use amend::Amendments;
pub use clearing::Clearing;
pub use draft::TownDraft;
pub use lots::drop_unfit;
pub use walls::{STREET_CLEARANCE_M, cut as cut_walls};

use super::ground;
use super::site::TownPlot;
use crate::generate::land::BuildableLand;
use crate::project::{RINGS, TownPlan};
use glam::Vec2;
use std::f32::consts::TAU;
use worldloom_runtime::geometry::OrientedRect;

/// The central square's width is this plus a fraction of the town's radius, which is capped at
/// `SQUARE_MAX_RADIUS_M`.
const SQUARE_BASE_WIDTH_M: f32 = 11.0;
const SQUARE_RADIUS_FRACTION: f32 = 0.12;
const SQUARE_MAX_RADIUS_M: f32 = 350.0;
/// The central square's depth, as a fraction of its width.
const SQUARE_DEPTH_FRACTION: f32 = 0.8;

/// The `first_street` argument that makes a step cover every street.
const ALL_STREETS: usize = 0;

/// Generates a town's plan, before the designer's edits.
pub fn plan(
    buildable: BuildableLand<'_>,
    plot: &TownPlot,
    may_have_wall: bool,
    has_fields: bool,
) -> TownPlan {
    let mut draft = TownDraft::new(buildable, plot, bare_plan(buildable, plot));

    landmarks::place_hall(&mut draft);
    main_streets::lay(&mut draft);
    lanes::lay(&mut draft);
    dead_ends::resolve(&mut draft);
    draft.cut_and_fill(ALL_STREETS, &[]);

    houses::line_squares(&mut draft);
    houses::add_along_streets(&mut draft, ALL_STREETS);
    if may_have_wall {
        walls::add(&mut draft);
    }
    // Outliers are lone buildings away from the streets.
    outliers::place(&mut draft);
    furniture::furnish_square(&mut draft);
    furniture::light_streets(&mut draft);

    let footprints: Vec<OrientedRect> = draft.plan.lots.iter().map(|lot| lot.footprint).collect();
    draft.cut_and_fill(ALL_STREETS, &footprints);
    lots::drop_unfit(&mut draft);
    TownPlan {
        has_fields,
        ..draft.plan
    }
}

/// Returns a plan with only its smoothed ground and its central square.
fn bare_plan(buildable: BuildableLand<'_>, plot: &TownPlot) -> TownPlan {
    let width_m =
        plot.radius_m.min(SQUARE_MAX_RADIUS_M) * SQUARE_RADIUS_FRACTION + SQUARE_BASE_WIDTH_M;
    let square = OrientedRect {
        centre: plot.centre_m,
        facing: Vec2::from_angle(plot.key.label("square").between(0.0, TAU)),
        size: Vec2::new(1.0, SQUARE_DEPTH_FRACTION) * width_m,
    };

    let ground = ground::smoothed_patch(buildable.land, plot);
    TownPlan {
        squares: vec![square],
        ..TownPlan::empty(RINGS, plot.centre_m, plot.radius_m, ground)
    }
}
