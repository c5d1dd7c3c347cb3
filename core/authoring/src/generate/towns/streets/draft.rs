//! A street plan under construction, with an index of its streets and of the designer's.

use super::patterns::{self, Pattern};
use super::survey::Survey;
use crate::generate::shapes::{Area, Caps, stroke};
use crate::generate::towns::brief::TownBrief;
use crate::generate::ways::{WayIndex, merge_close_points};
use crate::project::{PlannedStreet, Roadway, StreetPlan, StreetRole};
use glam::Vec2;
use worldloom_runtime::geometry::{Ramp, lerp, polyline};
use worldloom_runtime::world::layout::StreetKind;

/// A main street is as narrow as a side street at the first radius, and has its full width from the
/// second.
const MAIN_WIDTH_BY_RADIUS_M: Ramp = Ramp::new(30.0, 220.0);
const MIN_SEGMENT_M: f32 = 1.0;
/// A plan's points are rounded to this many steps a metre, so that they are short in a file.
const STEPS_PER_M: f32 = 16.0;
/// An end of a drawn street that comes this near the paving of another street joins it.
const SNAP_M: f32 = 7.0;
/// An end this near the rim is not snapped, since a road goes on from it.
const RIM_END_M: f32 = 4.0;

pub struct StreetDraft<'a> {
    pub survey: &'a Survey<'a>,
    pub brief: &'a TownBrief,
    pub pattern: &'static Pattern,
    /// After changing its streets other than by [`Self::add_street`], call [`Self::reindex`].
    pub plan: StreetPlan,
    /// The drawn streets are numbered first, and then the plan's.
    pub index: WayIndex,
}

pub fn rounded(point: Vec2) -> Vec2 {
    (point * STEPS_PER_M).round() / STEPS_PER_M
}

impl<'a> StreetDraft<'a> {
    /// Starts with no streets, and with the outline if the designer drew one.
    pub fn blank(survey: &'a Survey<'a>, brief: &'a TownBrief, pattern: &'static Pattern) -> Self {
        let plan = StreetPlan {
            pattern: pattern.name.into(),
            style: brief.style.clone(),
            rules_hash: brief.rules_hash(),
            design_hash: brief.design_hash,
            key: brief.plot.key,
            centre_m: brief.plot.centre_m,
            radius_m: brief.plot.radius_m,
            axis: survey.axis,
            outline: brief.design.outline.clone().unwrap_or_default(),
            streets: Vec::new(),
            squares: Vec::new(),
            districts: Vec::new(),
            exits: Vec::new(),
            jetty: None,
            reworked: Vec::new(),
            is_shaped: false,
        };
        Self::resume(survey, brief, plan)
    }

    pub fn resume(survey: &'a Survey<'a>, brief: &'a TownBrief, plan: StreetPlan) -> Self {
        let pattern = patterns::named(&plan.pattern);
        let mut draft = Self {
            survey,
            brief,
            pattern,
            plan,
            index: WayIndex::new(1.0),
        };
        draft.reindex();
        draft
    }

    pub fn reindex(&mut self) {
        self.index = WayIndex::of(&self.brief.drawn_streets, 2.0 * self.brief.plot.rim_m());
        for (index, street) in self.plan.streets.iter().enumerate() {
            self.index
                .add(self.way_of(index), &street.points, street.width_m);
        }
    }

    /// Returns the number that one of the plan's streets has in the index.
    pub fn way_of(&self, street: usize) -> usize {
        self.brief.drawn_streets.len() + street
    }

    /// Returns the plan's street that has a number in the index, or `None` for a drawn one.
    pub fn street_of(&self, way: usize) -> Option<&PlannedStreet> {
        self.plan
            .streets
            .get(way.checked_sub(self.brief.drawn_streets.len())?)
    }

    pub fn width_m(&self, kind: StreetKind) -> f32 {
        let rules = &self.brief.rules;
        match kind {
            StreetKind::Main => {
                let width_m = lerp(
                    rules.secondary_width_m,
                    rules.main_width_m,
                    MAIN_WIDTH_BY_RADIUS_M.at(self.plan.radius_m),
                );
                (width_m * 10.0).round() / 10.0
            }
            StreetKind::Secondary => rules.secondary_width_m,
            _ => rules.lane_width_m,
        }
    }

    /// Adds a street, unless it has no length. Its id is derived from its midpoint.
    pub fn add_street(&mut self, role: StreetRole, kind: StreetKind, line: &[Vec2]) {
        let mut points = Vec::from_iter(line.iter().copied().map(rounded));
        let Some(last) = points.pop() else { return };
        merge_close_points(&mut points, MIN_SEGMENT_M);
        points.pop_if(|point| point.distance(last) < MIN_SEGMENT_M);
        points.push(last);
        let Some(middle) = polyline::at_distance(&points, polyline::length(&points) / 2.0) else {
            return;
        };

        let Vec2 { x, y } = middle.position.abs();
        let mut id = format!("{}-s{x:.0}-{y:.0}", self.brief.plot.id);
        while self.plan.streets.iter().any(|street| street.id == id) {
            id.push('x');
        }
        let width_m = self.width_m(kind);
        self.index
            .add(self.way_of(self.plan.streets.len()), &points, width_m);
        self.plan.streets.push(PlannedStreet {
            id,
            role,
            kind,
            width_m,
            points,
        });
    }

    /// Adds a square, as far as it lies on firm ground.
    pub fn add_square(&mut self, outline: &[Vec2]) {
        if let Some(square) = Area::of(outline)
            .within(&self.survey.firm)
            .into_largest_part()
        {
            self.plan.squares.push(square.outline());
        }
    }

    pub fn is_in_a_square(&self, at_m: Vec2) -> bool {
        self.plan
            .squares
            .iter()
            .any(|square| polyline::encloses(square, at_m))
    }

    /// Returns the ground that its streets, the drawn ones and its squares cover.
    pub fn paved(&self) -> Area {
        let mut pieces = self.plan.squares.clone();
        for street in &self.plan.streets {
            pieces.extend(stroke(&street.points, street.width_m / 2.0, Caps::ROUND));
        }
        for street in snapped_drawn_streets(self.brief, &self.plan) {
            pieces.extend(stroke(&street.points, street.width_m / 2.0, Caps::ROUND));
        }
        Area::of_all(pieces)
    }
}

/// Returns the designer's streets, with each end moved onto any street that it nearly reaches.
pub fn snapped_drawn_streets(brief: &TownBrief, plan: &StreetPlan) -> Vec<Roadway> {
    let mut streets = brief.drawn_streets.clone();
    if streets.is_empty() {
        return streets;
    }
    let plot = &brief.plot;
    let plot_span_m = 2.0 * plot.rim_m();
    for number in 0..streets.len() {
        // Each sees the earlier ones as they were snapped, so two ends never pass each other.
        let mut others = WayIndex::new(plot_span_m);
        for (other, street) in streets
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != number)
        {
            others.add(other, &street.points, street.width_m);
        }
        for street in &plan.streets {
            others.add(usize::MAX, &street.points, street.width_m);
        }

        let points = &mut streets[number].points;
        for end in [0, points.len() - 1] {
            let at_m = points[end];
            if at_m.distance(plot.centre_m) < plot.rim_m() - RIM_END_M
                && let Some(segment) = others.nearest(at_m, SNAP_M)
            {
                points[end] = segment.nearest_point(at_m);
            }
        }
        merge_close_points(points, MIN_SEGMENT_M / 2.0);
    }
    streets.retain(|street| street.points.len() > 1);
    streets
}
