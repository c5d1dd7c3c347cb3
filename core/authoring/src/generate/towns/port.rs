//! A quay and a jetty, where a town has a shore.

use super::Planner;
use crate::project::Way;
use glam::Vec2;
use worldloom_runtime::geometry::OrientedRect;
use worldloom_runtime::world::layout::StreetKind;

const STEP_M: f32 = 2.0;
const LONGEST_BEACH_M: f32 = 50.0;
const HIGHEST_QUAY_M: f32 = 5.0;

impl Planner<'_> {
    /// From the nearest shore that is neither a cliff nor a marsh, out into open water.
    pub(super) fn find_jetty(&self) -> Option<Way> {
        let (land, centre_m) = (self.realm.land, self.plot.centre_m);
        let afloat_m = 14.0 + self.plot.radius_m.min(300.0) / 10.0;
        let towards = |step: u8| {
            let way = Vec2::from_angle(f32::from(step) / 48.0 * std::f32::consts::TAU);
            let ray = (0..)
                .map(|step| centre_m + way * step as f32 * STEP_M)
                .take(((self.plan.rim_m() + LONGEST_BEACH_M) / STEP_M) as usize);
            let shore = ray.clone().find(|&at_m| land.is_in_still_water(at_m))?;
            let inland = (1..=(LONGEST_BEACH_M / STEP_M) as usize)
                .map(|step| shore - way * step as f32 * STEP_M);
            let quay = inland.clone().find(|&at_m| {
                [0.0, 6.0]
                    .iter()
                    .all(|back_m| self.is_buildable(at_m - way * *back_m, 0.35))
            })?;
            let is_open = [0.3, 0.6, 1.0, 1.6]
                .into_iter()
                .all(|share| land.is_in_still_water(shore + way * afloat_m * share));
            let (water_m, end) = (land.water_level_m(shore), shore + way * afloat_m);
            let fits = is_open
                && land.field.contains(end)
                && self.height_m(quay) - water_m < HIGHEST_QUAY_M
                && !self.taken.overlaps(&OrientedRect::square(quay, 22.0))
                && inland
                    .take_while(|&at_m| at_m != quay)
                    .chain([end])
                    .all(|at_m| !self.realm.is_forbidden(at_m));
            fits.then(|| Way {
                id: self.id_at('j', quay),
                kind: StreetKind::Access,
                width_m: 3.2,
                points: vec![quay, end],
                water_m: Some(water_m),
            })
        };
        let cost = |jetty: &Way| {
            jetty.points[0].distance(centre_m) + 3.0 * jetty.points[0].distance(jetty.points[1])
        };
        (0..48)
            .filter_map(towards)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    pub(super) fn add_port(&mut self, jetty: Way) {
        let (quay, facing) = (
            jetty.points[0],
            (jetty.points[1] - jetty.points[0]).normalize(),
        );
        super::strips(&jetty.points, jetty.width_m + 2.0).for_each(|strip| self.taken.add(strip));
        self.add_square(OrientedRect {
            centre: quay - facing * 4.0,
            facing,
            size: Vec2::new(16.0, 10.0),
        });
        self.plan.jetty = Some(jetty);
    }
}
