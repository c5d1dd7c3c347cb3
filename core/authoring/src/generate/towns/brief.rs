//! All that the plan of a town of blocks depends on, besides the land.

use super::site::TownPlot;
use crate::generate::cache::ByAddress;
use crate::project::{District, Roadway, StreetPlan, TownDesign, TownPlan, TownRules};
use glam::Vec2;
use worldloom_runtime::catalogue::{DistrictKind, DistrictWish};
use worldloom_runtime::geometry::{Key, polyline};

#[derive(Clone, PartialEq)]
pub struct TownBrief {
    pub plot: TownPlot,
    /// In world metres.
    pub design: TownDesign,
    /// A hash of the designer's choices that call for a new plan when they change.
    pub design_hash: Key,
    /// The style that it is planned by, and that style's rules.
    pub style: String,
    pub rules: TownRules,
    /// Every district of the catalogue. There is at least one.
    pub kinds: Vec<DistrictKind>,
    pub drawn_streets: Vec<Roadway>,
    /// The older towns that it has grown up against.
    pub neighbours: Vec<ByAddress<TownPlan>>,
}

impl TownBrief {
    /// Returns the districts that place themselves in a town of this style and size.
    pub fn own_kinds(&self) -> impl Iterator<Item = &DistrictKind> {
        self.kinds.iter().filter(|kind| {
            let is_large_enough = self.plot.radius_m >= kind.from_radius_m;
            self.rules.districts.contains(&kind.name)
                && is_large_enough != (kind.wish == DistrictWish::Village)
        })
    }

    pub fn kind_that_wants(&self, wish: DistrictWish) -> Option<&DistrictKind> {
        self.own_kinds().find(|kind| kind.wish == wish)
    }

    pub fn is_village(&self) -> bool {
        self.kind_that_wants(DistrictWish::Village).is_some()
    }

    /// Returns the district of the ground that no other takes.
    pub fn usual_kind(&self) -> &DistrictKind {
        (self.kind_that_wants(DistrictWish::Village))
            .or(self.kind_that_wants(DistrictWish::Rest))
            .or(self.own_kinds().next())
            .unwrap_or(&self.kinds[0])
    }

    pub fn kind(&self, name: &str) -> Option<&DistrictKind> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    /// Returns the districts that placed themselves, and then the drawn ones. Drawing a district
    /// that has a landmark moves it, so that the town does not get two.
    pub fn districts(&self, plan: &StreetPlan) -> Vec<District> {
        let drawn = &self.design.districts;
        let has_moved = |district: &District| {
            self.kind(&district.kind)
                .is_some_and(|kind| kind.landmark.is_some() && kind != self.usual_kind())
                && drawn.iter().any(|other| other.kind == district.kind)
        };
        let mut districts = plan.districts.clone();
        for district in districts.iter_mut().filter(|district| has_moved(district)) {
            district.kind = self.usual_kind().name.clone();
        }
        districts.extend_from_slice(drawn);
        districts.retain(|district| self.kind(&district.kind).is_some());
        districts
    }

    /// Returns the kind of district at a position, given the town's [`Self::districts`].
    pub fn kind_at(&self, districts: &[District], at_m: Vec2) -> &DistrictKind {
        let district = districts
            .iter()
            .rfind(|district| polyline::encloses(&district.outline, at_m));
        district
            .and_then(|district| self.kind(&district.kind))
            .unwrap_or(self.usual_kind())
    }

    /// Hashes the rules that shape a street plan. Those that only cut its lots are left out.
    pub fn rules_hash(&self) -> Key {
        let rules = &self.rules;
        let mut numbers = vec![
            rules.main_width_m,
            rules.secondary_width_m,
            rules.lane_width_m,
            rules.block_depth_m,
            rules.block_length_m,
        ];
        let mut hash = Key::default();
        for kind in self
            .kinds
            .iter()
            .filter(|kind| rules.districts.contains(&kind.name))
        {
            hash = hash.label(&kind.name).with(kind.wish as u64);
            numbers.extend([kind.share, kind.from_radius_m, kind.block_scale]);
        }
        numbers
            .into_iter()
            .fold(hash, |hash, number| hash.with(number.to_bits().into()))
    }
}
