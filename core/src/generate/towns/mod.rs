//! Towns: where they go, their plans, and what is built on them.
//!
//! A plan depends only on the land and the plot. Styles and resources come in afterwards, so changing them keeps a
//! town's streets and ids.

mod build;
mod grading;
mod lots;
mod sites;
mod streets;
mod walls;

pub use build::build;
pub use grading::graded_ground;
pub use sites::{Plot, Site, choose_sites, explain_townless, settle};

use super::land::{FREEBOARD_M, Land};
use super::terrain::Waters;
use crate::geometry::{Key, OrientedRect, noise};
use glam::Vec2;
use grading::Patch;
use lots::Lot;
use streets::Street;

pub struct Plan {
    plot: Plot,
    key: Key,
    sea_level_m: f32,
    waters: std::sync::Arc<Waters>,
    ground: Patch,
    plaza: OrientedRect,
    streets: Vec<Street>,
    /// The stretches between gates, water and cliffs.
    walls: Vec<Vec<Vec2>>,
    lots: Vec<Lot>,
    /// Everything that has been placed.
    taken: Vec<OrientedRect>,
}

impl Plan {
    pub fn new(land: &Land, plot: Plot) -> Self {
        let key = land.key.label("town").cell(plot.cell.x, plot.cell.y);
        let size = Vec2::new(1.0, 0.8) * (plot.radius_m * 0.12 + 10.0);
        let facing = Vec2::from_angle(key.label("square").between(0.0, std::f32::consts::TAU));
        let plaza = OrientedRect { centre: plot.centre_m, facing, size };
        let (streets, walls, lots) = Default::default();
        let mut plan = Self {
            plot,
            key,
            sea_level_m: land.sea_level_m,
            waters: land.waters.clone(),
            ground: Patch::graded(land, plot),
            plaza,
            streets,
            walls,
            lots,
            taken: vec![plaza],
        };
        plan.place_hall();
        plan.lay_streets();
        plan.raise_walls();
        plan.place_houses();
        plan
    }

    /// 0 at the centre and 1 at the town's edge, which is uneven.
    fn outwardness(&self, at_m: Vec2) -> f32 {
        let offset = at_m - self.plot.centre_m;
        offset.length() / self.edge_m(offset.normalize_or_zero())
    }

    fn edge_m(&self, direction: Vec2) -> f32 {
        self.plot.radius_m * (0.9 + 0.5 * noise::gradient(self.key, direction * 0.8 + 0.37)).clamp(0.6, 1.0)
    }

    fn is_buildable(&self, at_m: Vec2, steepest: f32) -> bool {
        self.ground.contains(at_m)
            && self.ground.height_at(at_m) > self.sea_level_m + FREEBOARD_M
            && self.waters.is_clear_of(at_m)
            && self.ground.slope(at_m) < steepest
    }

    fn is_free(&self, rect: &OrientedRect) -> bool {
        let is_near = |other: &&OrientedRect| {
            let reach = (rect.size + other.size).element_sum() / 2.0;
            other.centre.distance_squared(rect.centre) < reach * reach
        };
        !self.taken.iter().filter(is_near).any(|other| other.overlaps(rect))
    }

    /// Whether nothing of the town comes within about `margin_m` of a place.
    pub fn is_clear(&self, at_m: Vec2, margin_m: f32) -> bool {
        at_m.distance(self.plot.centre_m) > self.plot.reach_m()
            || self.is_free(&OrientedRect { centre: at_m, facing: Vec2::X, size: Vec2::splat(2.0 * margin_m) })
    }

    pub fn trodden_places(&self) -> impl Iterator<Item = Vec2> {
        self.taken.iter().flat_map(|rect| rect.corners().into_iter().chain([rect.centre]))
    }
}
