//! Gathers the rivers and the fields that the ground cover of one part of the world depends on.

use crate::World;
use crate::geometry::{Changes, Corners, Unshared, bounds_of, meet, polyline};
use crate::world::layout::flat;
use glam::Vec2;

pub struct CoverSurroundings {
    reaches: Vec<Reach>,
    fields: Vec<SownField>,
}

/// A straight piece of a river.
#[derive(PartialEq)]
pub(super) struct Reach {
    ends_m: [Vec2; 2],
    width_m: f32,
}

#[derive(PartialEq)]
pub(super) struct SownField {
    /// Its index in the catalogue.
    pub crop: usize,
    pub outline: Vec<Vec2>,
    bounds_m: Corners,
}

impl Reach {
    pub fn to_bank_m(&self, at_m: Vec2) -> f32 {
        polyline::distance_to(&self.ends_m, at_m) - self.width_m / 2.0
    }
}

impl CoverSurroundings {
    pub fn within(world: &World, area_m: Corners) -> Self {
        let layout = &world.parts.layout;
        let mut reaches = Vec::new();
        for river in &layout.rivers {
            for (ends, &width_m) in river.points.array_windows().zip(&river.widths_m) {
                let ends_m = ends.map(flat);
                if meet(bounds_of(ends_m, width_m), area_m) {
                    reaches.push(Reach { ends_m, width_m });
                }
            }
        }

        let crops = &world.config.catalogue.crops;
        let mut fields = Vec::new();
        for field in &layout.fields {
            let corners = field.outline.iter().map(|&corner| Vec2::from(corner));
            let bounds_m = bounds_of(corners.clone(), 0.0);
            if meet(bounds_m, area_m)
                && let Some(crop) = crops.iter().position(|crop| crop.name == field.crop)
            {
                fields.push(SownField {
                    crop,
                    outline: corners.collect(),
                    bounds_m,
                });
            }
        }
        Self { reaches, fields }
    }

    /// Adds the places where these differ from the same area's in another world.
    pub fn add_differences(&self, earlier: &Self, changes: &mut Changes) {
        for reach in Unshared::of(&earlier.reaches, &self.reaches).all() {
            changes.add_rectangle(bounds_of(reach.ends_m, reach.width_m));
        }
        for field in Unshared::of(&earlier.fields, &self.fields).all() {
            changes.add_rectangle(field.bounds_m);
        }
    }

    /// Returns the pieces of river whose banks may lie within a distance of a position.
    pub(super) fn reaches_near(&self, at_m: Vec2, distance_m: f32) -> Vec<&Reach> {
        let reaches = self.reaches.iter();
        Vec::from_iter(reaches.filter(|reach| reach.to_bank_m(at_m) < distance_m))
    }

    pub(super) fn fields_in(&self, area_m: Corners) -> Vec<&SownField> {
        let fields = self.fields.iter();
        Vec::from_iter(fields.filter(|field| meet(field.bounds_m, area_m)))
    }
}
