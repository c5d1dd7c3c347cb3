//! A town that was imported from another map, and how the designer has turned and scaled it.

use super::{Parameter, Project, TownOverride};
use crate::import::maps::Tracing;
use glam::Vec2;
use std::sync::Arc;

/// Its circle reaches this far beyond its buildings.
const MARGIN_M: f32 = 12.0;

#[derive(Debug, Clone)]
pub struct PlacedTracing {
    pub tracing: Arc<Tracing>,
    /// Anticlockwise, as seen from above.
    pub turn_degrees: f32,
    pub scale: f32,
}

/// A project is compared many times a second, and nearly always shares its tracings.
impl PartialEq for PlacedTracing {
    fn eq(&self, other: &Self) -> bool {
        (self.turn_degrees, self.scale) == (other.turn_degrees, other.scale)
            && (Arc::ptr_eq(&self.tracing, &other.tracing) || self.tracing == other.tracing)
    }
}

impl PlacedTracing {
    pub const TURN: Parameter<f32> = Parameter {
        key: "turn",
        label: "Turn",
        unit: "°",
        help: "How far the town is turned from its map, anticlockwise.",
        default: 0.0,
        range: -180.0..=180.0,
        decimals: 1,
        field: |turn| turn,
    };

    pub const SCALE: Parameter<f32> = Parameter {
        key: "scale",
        label: "Scale",
        unit: "×",
        help: "Multiplies the town's plan. Its storeys keep their heights.",
        default: 1.0,
        range: 0.25..=4.0,
        decimals: 2,
        field: |scale| scale,
    };

    /// The largest radius of an imported town, at any scale.
    pub const MAX_RADIUS_M: f32 = Tracing::MAX_RADIUS_M + MARGIN_M;

    pub fn radius_m(&self) -> f32 {
        let radius_m = (self.tracing.reach_m() * self.scale + MARGIN_M).ceil();
        radius_m.max(*TownOverride::RADIUS.range.start())
    }

    /// Returns the tracing in world metres.
    pub fn in_world(&self, centre_m: Vec2) -> Tracing {
        let (sin, cos) = libm::sincosf(self.turn_degrees.to_radians());
        let turn = Vec2::new(cos, -sin) * self.scale;
        let mut tracing = Tracing::clone(&self.tracing);
        tracing.transform(self.scale, |point| centre_m + turn.rotate(point));
        tracing
    }
}

/// An imported town, and where it stands.
#[derive(Clone, PartialEq)]
pub struct StandingTracing<'a> {
    pub town: &'a TownOverride,
    pub placed: &'a PlacedTracing,
    pub centre_m: Vec2,
}

impl Project {
    pub fn tracings(&self) -> impl Iterator<Item = StandingTracing<'_>> {
        self.overrides.towns.iter().filter_map(|town| {
            Some(StandingTracing {
                town,
                placed: town.traced.as_ref()?,
                centre_m: town.centre_m(self.size_m())?,
            })
        })
    }

    /// Returns what the sources of its imported towns ask to be shown.
    pub fn credits(&self) -> Vec<String> {
        let credits = self
            .tracings()
            .filter_map(|standing| standing.placed.tracing.credit.clone());
        std::collections::BTreeSet::from_iter(credits)
            .into_iter()
            .collect()
    }
}
