//! Lays an imported town on the land. Its plan is its tracing's, less what the land makes impossible.

mod footprint;
mod grounds;
mod lots;
mod ways;

pub use footprint::{building_id, particulars_of, why_unbuilt};
pub use grounds::alleys_m;
pub use ways::pier_id;

use super::brief::TownBrief;
use super::fitting::{dry_parts, furniture, wall};
use super::ground::smoothed_patch;
use super::planning::TownDraft;
use super::site::TownPlot;
use super::terrain_view::TerrainView;
use crate::generate::land::BuildableLand;
use crate::generate::shapes::{Area, circle, inner_point};
use crate::import::maps::Tracing;
use crate::project::{IMPORTED, PlacedTracing, TownPlan};
use glam::Vec2;
use grounds::Obstacles;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::polyline;

const CIRCLE_CORNERS: usize = 48;
/// A prop keeps this far from a wall.
const PROP_CLEARANCE_M: f32 = 0.5;

/// What every step needs.
struct Site<'a> {
    brief: &'a TownBrief,
    view: TerrainView<'a>,
    /// In world metres.
    tracing: Tracing,
    /// All that is built lies in this.
    circle: Area,
}

pub fn fit(buildable: BuildableLand<'_>, brief: &TownBrief, placed: &PlacedTracing) -> TownPlan {
    let plot = &brief.plot;
    let site = Site {
        brief,
        view: TerrainView::new(buildable, brief),
        tracing: placed.in_world(plot.centre_m),
        circle: Area::of(&circle(plot.centre_m, plot.rim_m(), CIRCLE_CORNERS)),
    };

    let mut plan = TownPlan::empty(
        IMPORTED,
        plot.centre_m,
        plot.radius_m,
        site.view.ground.clone(),
    );
    plan.has_fields = false;
    for square in &site.tracing.squares {
        let outlines = Area::of_rings(&square.rings)
            .within(&site.circle)
            .into_plain_outlines();
        plan.plazas.extend(
            outlines
                .iter()
                .flat_map(|outline| dry_parts(&site.view, outline)),
        );
    }
    ways::add_streets(&mut plan, &site);
    plan.districts = grounds::districts(&site);
    plan.lots = lots::all(&plan, &site);
    plan.outline = grounds::outline(&plan, &site);

    let obstacles = Obstacles::of(&plan);
    grounds::add_greens_and_fields(&mut plan, &site, &obstacles);
    ways::add_fences(&mut plan, &site, &obstacles);

    let footprints = Vec::from_iter(plan.lots.iter().map(|lot| lot.footprint));
    let mut draft = TownDraft::new(buildable, plot, plan);
    draft.cut_and_fill(0, &[]);
    draft.cut_and_fill(0, &footprints);
    match brief.design.has_wall {
        Some(false) => {}
        Some(true) if site.tracing.walls.is_empty() => wall::add(&mut draft, brief, &site.view),
        _ => ways::add_walls(&mut draft.plan, &site, &obstacles),
    }
    add_props(&mut draft.plan, &site, &obstacles);
    draft.plan
}

/// Returns the empty plan of an imported town that no style has rules for.
pub fn unbuilt(buildable: BuildableLand<'_>, plot: &TownPlot) -> TownPlan {
    TownPlan::empty(
        IMPORTED,
        plot.centre_m,
        plot.radius_m,
        smoothed_patch(buildable.land, plot),
    )
}

fn add_props(plan: &mut TownPlan, site: &Site<'_>, obstacles: &Obstacles) {
    let Site { brief, tracing, .. } = site;
    let mut monuments_m = tracing.monuments.clone();
    let square_m = plan.plazas.first().map_or(plan.centre_m, |square| {
        let on_it = monuments_m
            .iter()
            .position(|&at_m| polyline::encloses(square, at_m));
        on_it.map_or_else(|| inner_point(square), |index| monuments_m.remove(index))
    });
    furniture::add(plan, brief, square_m, Vec2::X);

    let monuments = monuments_m.iter().map(|&at_m| (Place::Square.name(), at_m));
    let own = tracing
        .props
        .iter()
        .map(|prop| (prop.generator.as_str(), prop.at));
    for (generator, at_m) in monuments.chain(own) {
        plan.props
            .push(furniture::prop(&brief.plot.id, generator, at_m, Vec2::Y));
    }
    furniture::drop_repeats(&mut plan.props);
    plan.props.retain(|prop| {
        site.circle.contains(prop.at_m)
            && site.is_free(prop.at_m)
            && !obstacles.has_building_near(prop.at_m, PROP_CLEARANCE_M)
    });
}

impl Site<'_> {
    /// Returns whether a position is out of the water, and open to building. An imported town may
    /// build on a river's bank.
    fn is_free(&self, at_m: Vec2) -> bool {
        footprint::why_closed(self.view.buildable, at_m).is_none() && !self.view.is_claimed(at_m)
    }
}
