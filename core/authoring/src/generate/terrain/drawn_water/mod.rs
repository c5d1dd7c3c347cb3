//! Lays the rivers and lakes that the designer drew into the land.
//!
//! | Module | Does |
//! |---|---|
//! | `basin` | Gives a lake its level, its bed and its rim |
//! | `course` | Follows a river's line from its head to its mouth |
//! | `outlet` | Leads on a river that was drawn to end on dry land |
//! | `profile` | Gives a course a surface that never rises, and its waterfalls |
//! | `delta` | Lays out the further arms of a river with several mouths |
//! | `valley` | Cuts a course's valley and its channel |

mod basin;
mod course;
mod delta;
mod outlet;
mod profile;
mod valley;

use super::traced_land::{TracedLake, TracedWaters};
use super::water::FixedWaters;
use super::weathering;
use crate::project::{Landform, LandformKind, Project};
use basin::Basin;
use course::{Course, Sketch, Surroundings};
use std::sync::Arc;
use worldloom_runtime::geometry::{HeightField, Key, polyline};
use worldloom_runtime::world::layout::Lake;

/// The drawn rivers and lakes, once they have their levels.
#[derive(Default)]
pub struct DrawnWaters {
    courses: Vec<Course>,
    sea_level_m: f32,
    /// The drawn lakes, and the natural ones that a drawn river runs through.
    basins: Vec<Basin>,
    /// What could not be made as it was drawn, in sentences for the designer.
    pub warnings: Vec<String>,
}

impl DrawnWaters {
    /// Digs the lakes and cuts the rivers' valleys. The channels are left to
    /// [`Self::cut_channels`]. `natural_lakes` finds those that the land holds by itself.
    pub fn carve(
        land: &mut HeightField,
        project: &Project,
        traced: &TracedWaters,
        natural_lakes: impl FnOnce(&HeightField) -> Arc<Vec<Lake>>,
    ) -> Self {
        let key = Key::new(project.seed.into()).label("drawn water");
        let sea_level_m = project.terrain.sea_level_m;
        let mut waters = Self::default();
        let rivers = buildable(project, LandformKind::River);

        waters.sea_level_m = sea_level_m;

        let mut natural = Vec::new();
        if !rivers.is_empty() || !traced.rivers.is_empty() {
            natural.extend(natural_lakes(land).iter().map(Basin::of_natural));
        }
        for lake in buildable(project, LandformKind::Lake) {
            match Basin::dig(land, lake, sea_level_m, key.with(lake.id.into())) {
                Ok(basin) => waters.basins.push(basin),
                Err(why) => waters.warnings.push(format!("{} {why}", lake.title())),
            }
        }
        waters.dig_traced_lakes(land, &traced.lakes, key);
        let drawn_lake_count = waters.basins.len();
        waters.basins.extend(natural);

        for river in main_streams_first(rivers, land) {
            let sketch = Sketch::of(river, land.size_m, key.with(river.id.into()));
            waters.add_river(land, sketch, &river.title());
        }
        for river in &traced.rivers {
            waters.add_river(land, Sketch::of_traced(river, key), "");
        }
        waters.forget_uncrossed_lakes(drawn_lake_count);

        let uncut = (!waters.courses.is_empty()).then(|| land.clone());
        for course in &waters.courses {
            let erosion = weathering::params(&project.terrain, course.key);
            valley::cut_valley(land, course, erosion);
        }
        for course in &waters.courses {
            valley::raise_banks(land, course, sea_level_m);
        }
        if let Some(uncut) = uncut {
            for basin in &waters.basins {
                basin.mend(land, &uncut);
            }
        }
        waters
    }

    /// Cuts each river's bed. It only lowers the ground, and may be repeated after anything that
    /// could have filled a bed in.
    pub fn cut_channels(&self, land: &mut HeightField) {
        for course in &self.courses {
            valley::cut_channel(land, course, self.sea_level_m);
        }
    }

    /// Returns the rivers and lakes, for the natural ones to run into.
    pub fn fixed(&self) -> FixedWaters {
        FixedWaters {
            rivers: self.courses.iter().map(Course::river).collect(),
            lakes: self.basins.iter().map(Basin::lake).collect(),
        }
    }

    fn dig_traced_lakes(&mut self, land: &mut HeightField, lakes: &[TracedLake], key: Key) {
        let dug = lakes
            .iter()
            .filter_map(|lake| Basin::dig_traced(land, lake, self.sea_level_m, key));
        let dug = Vec::from_iter(dug);
        if dug.len() < lakes.len() {
            let count = lakes.len() - dug.len();
            self.warnings.push(format!(
                "the imported ponds and channels that are too narrow for this world's grid are left out: {count}"
            ));
        }
        self.basins.extend(dug);
    }

    fn add_river(&mut self, land: &HeightField, sketch: Sketch, title: &str) {
        let sea_level_m = self.sea_level_m;
        let mut sketches = vec![sketch];
        while let Some(sketch) = sketches.pop() {
            let surroundings = Surroundings {
                land,
                sea_level_m,
                basins: &self.basins,
                courses: &self.courses,
            };
            let mut remarks = Vec::new();
            if let Some(mut course) = surroundings.follow(&sketch, &mut remarks) {
                if sketch.mouths > 1 {
                    sketches = delta::fan_out(&mut course, sketch.mouths, land, &mut remarks);
                }
                profile::level(&mut course, &surroundings, &mut remarks);
                self.courses.push(course);
            }
            // The designer cannot move an imported river's points, so advice on them is no use.
            if !sketch.is_delta_arm && !sketch.is_traced {
                self.warnings
                    .extend(remarks.iter().map(|remark| format!("{title} {remark}")));
            }
        }
    }

    /// Leaves the natural lakes that no drawn river keeps to be found again, on the cut land.
    fn forget_uncrossed_lakes(&mut self, drawn_lake_count: usize) {
        let mut index = 0;
        self.basins.retain(|_| {
            let is_crossed = self.courses.iter().any(|course| course.crosses(index));
            index += 1;
            is_crossed || index <= drawn_lake_count
        });
    }
}

fn buildable(project: &Project, kind: LandformKind) -> Vec<&Landform> {
    let landforms = project.landforms.iter();
    landforms
        .filter(|landform| landform.kind == kind && landform.fault(project.size_m()).is_none())
        .collect()
}

/// Orders rivers so that each comes after those that it forks from or runs into.
fn main_streams_first<'a>(mut waiting: Vec<&'a Landform>, land: &HeightField) -> Vec<&'a Landform> {
    let hangs_on = |branch: &Landform, main: &Landform| {
        let line_m = main.points_m(land.size_m);
        let widest_m = main.widths_m.iter().copied().fold(0.0, f32::max);
        let reach_m = widest_m + course::FORK_REACH_M;
        let [head_m, mouth_m] =
            [0, branch.points.len() - 1].map(|index| branch.points[index] * land.size_m);

        // Of two rivers that are drawn end to end, the lower one is the main stream.
        let is_fork = polyline::distance_to(&line_m, head_m) < reach_m
            && head_m.distance(line_m[line_m.len() - 1]) > reach_m;
        branch.id != main.id && (is_fork || polyline::distance_to(&line_m, mouth_m) < reach_m)
    };

    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_free = |river: &&Landform| !waiting.iter().any(|other| hangs_on(river, other));
        let next = waiting.iter().position(is_free).unwrap_or(0);
        ordered.push(waiting.remove(next));
    }
    ordered
}
