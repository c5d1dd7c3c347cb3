//! The course of a drawn river on the map: a gently winding curve through the designer's points,
//! from its head to the water that it ends in.

use super::basin::Basin;
use crate::generate::terrain::line_field::Nearest;
use crate::import::maps::TracedLine;
use crate::project::Landform;
use glam::Vec2;
use worldloom_runtime::geometry::{HeightField, Key, noise, polyline, smoothstep, spline};
use worldloom_runtime::world::layout::{River, RiverHead, RiverMouth};

/// A river that starts within this distance of another's bank forks from it.
pub const FORK_REACH_M: f32 = 25.0;
/// The distance between stations, in cells.
const STEP_CELLS: f32 = 0.6;
/// A river winds by up to half this to either side of its line, and over this length. Both are a
/// fixed part and a part for each metre of its width.
const MEANDER_SWING_M: [f32; 2] = [24.0, 1.3];
const MEANDER_LENGTH_M: [f32; 2] = [70.0, 5.0];
const MAX_MEANDER_SWING_M: f32 = 60.0;
/// A river that ends within this many cells of the world's edge runs off it.
const EDGE_CELLS: f32 = 1.5;
/// How many stations a course goes on into the still water that it starts or ends in.
const OVERLAP_STATIONS: usize = 5;
/// Losing less of its line than this many widths is not worth a warning.
const NOTABLE_LOSS_WIDTHS: f32 = 8.0;

/// An imported stream that is narrower than this stops where its line does.
const MAX_CULVERT_M: f32 = 8.0;

/// The line that a river is to follow.
#[derive(Clone)]
pub struct Sketch {
    pub name: String,
    pub points_m: Vec<Vec2>,
    pub widths_m: Vec<f32>,
    pub mouths: u8,
    pub is_delta_arm: bool,
    /// An imported river keeps to its line, since houses stand along it.
    pub is_traced: bool,
    pub key: Key,
}

impl Sketch {
    pub fn of(river: &Landform, world_size_m: Vec2, key: Key) -> Self {
        Self {
            name: river.name.clone(),
            points_m: river.points_m(world_size_m),
            widths_m: river.widths_m.clone(),
            mouths: river.mouths,
            is_delta_arm: false,
            is_traced: false,
            key,
        }
    }

    pub fn of_traced(river: &TracedLine, key: Key) -> Self {
        Self {
            name: river.name.clone().unwrap_or_default(),
            points_m: river.points.clone(),
            widths_m: vec![river.width_m; river.points.len()],
            mouths: 1,
            is_delta_arm: false,
            is_traced: true,
            key,
        }
    }
}

/// One point of a course.
#[derive(Clone, Copy)]
pub struct Station {
    pub at_m: Vec2,
    pub width_m: f32,
    pub surface_m: f32,
    /// The index of the basin whose water covers it.
    pub basin: Option<usize>,
    /// The width of a delta's plain to each side, or 0 above the delta.
    pub delta_m: f32,
}

pub struct Course {
    pub name: String,
    /// From upstream down. There are at least two.
    pub stations: Vec<Station>,
    pub head: RiverHead,
    pub mouth: RiverMouth,
    /// The first and the last station of each waterfall.
    pub falls: Vec<[usize; 2]>,
    pub key: Key,
}

impl Course {
    pub fn line_m(&self) -> Vec<Vec2> {
        self.column(|station| station.at_m)
    }

    /// Returns one value of every station.
    pub fn column<T>(&self, value: impl Fn(&Station) -> T) -> Vec<T> {
        self.stations.iter().map(value).collect()
    }

    /// Returns each station's distance from the head, along the river.
    pub fn distances_m(&self) -> Vec<f32> {
        let mut distances_m = vec![0.0];
        for [from, to] in self.stations.array_windows() {
            distances_m.push(distances_m[distances_m.len() - 1] + from.at_m.distance(to.at_m));
        }
        distances_m
    }

    pub fn crosses(&self, basin: usize) -> bool {
        self.stations
            .iter()
            .any(|station| station.basin == Some(basin))
    }

    /// Returns the river as the layout lists it.
    pub fn river(&self) -> River {
        let mut in_lakes = Vec::new();
        let mut first = 0;
        for run in self.stations.chunk_by(|a, b| a.basin == b.basin) {
            if run[0].basin.is_some() {
                in_lakes.push([first, first + run.len() - 1]);
            }
            first += run.len();
        }
        River {
            name: Some(self.name.clone()),
            points: self.column(|station| [station.at_m.x, station.surface_m, station.at_m.y]),
            widths_m: self.column(|station| station.width_m),
            starts_at: self.head,
            ends_in: self.mouth,
            falls: self.falls.clone(),
            in_lakes,
        }
    }
}

/// The land, and the water that is already on it.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub land: &'a HeightField,
    pub sea_level_m: f32,
    /// The drawn lakes, and then the natural ones.
    pub basins: &'a [Basin],
    pub courses: &'a [Course],
}

impl Surroundings<'_> {
    /// Returns the course along a sketch, with no levels yet. `remarks` gains a clause for each way
    /// in which it differs from the sketch.
    pub fn follow(&self, sketch: &Sketch, remarks: &mut Vec<String>) -> Option<Course> {
        let mut stations = self.stations_along(sketch);
        let Some(first_on_land) = stations
            .iter()
            .position(|station| !self.is_sea(station.at_m))
        else {
            remarks.push("is left out, since all of it lies in the sea".into());
            return None;
        };
        if first_on_land > 0 {
            remarks.push("starts in the sea, so it rises where its line reaches land".into());
        }

        let mut mouth = self.end_at_mouth(&mut stations, remarks);
        let ends_in_a_culvert = sketch.is_traced && sketch.widths_m[0] < MAX_CULVERT_M;
        if mouth.is_none() && !ends_in_a_culvert {
            let longer = self.led_to_water(sketch, &stations[first_on_land..]);
            stations = self.stations_along(&longer);
            mouth = self.end_at_mouth(&mut stations, &mut Vec::new());
        }
        stations.drain(..first_on_land.min(stations.len()));

        let head = self.start_at_head(&mut stations);
        if stations.len() < 2 || stations.iter().all(|station| station.basin.is_some()) {
            remarks.push("is left out, since all of it lies in other water".into());
            return None;
        }
        Some(Course {
            name: sketch.name.clone(),
            stations,
            head,
            mouth: mouth.unwrap_or(RiverMouth::Edge),
            falls: Vec::new(),
            key: sketch.key,
        })
    }

    pub fn is_sea(&self, at_m: Vec2) -> bool {
        self.land.height_at(at_m) < self.sea_level_m && self.basin_at(at_m).is_none()
    }

    pub fn basin_at(&self, at_m: Vec2) -> Option<usize> {
        self.basins
            .iter()
            .position(|basin| basin.covers(self.land, at_m))
    }

    /// Returns the nearest station of an earlier river, if its bank is within reach.
    pub fn river_near(&self, at_m: Vec2, reach_m: f32) -> Option<&Station> {
        let from_bank_m = |station: &&Station| station.at_m.distance(at_m) - station.width_m / 2.0;
        let stations = self.courses.iter().flat_map(|course| &course.stations);
        stations
            .filter(|station| from_bank_m(station) < reach_m)
            .min_by(|a, b| from_bank_m(a).total_cmp(&from_bank_m(b)))
    }

    /// Samples the curve through a sketch's points, and lets it wind between its two ends.
    fn stations_along(&self, sketch: &Sketch) -> Vec<Station> {
        let curve = spline::open(
            &sketch.points_m,
            STEP_CELLS * self.land.cell_m().min_element(),
        );
        let mean_width_m = sketch.widths_m.iter().sum::<f32>() / sketch.widths_m.len() as f32;
        let scaled = |[fixed_m, per_width]: [f32; 2]| fixed_m + per_width * mean_width_m;
        let swing_m =
            scaled(MEANDER_SWING_M).min(MAX_MEANDER_SWING_M) * f32::from(!sketch.is_traced);
        let wavelength_m = scaled(MEANDER_LENGTH_M);
        let ends_m = [
            sketch.points_m[0],
            sketch.points_m[sketch.points_m.len() - 1],
        ];

        let mut stations = Vec::new();
        for point in curve {
            let from_end_m = ends_m[0]
                .distance(point.at_m)
                .min(ends_m[1].distance(point.at_m));
            let swing = [1, 2]
                .map(|axis| noise::gradient(sketch.key.with(axis), point.at_m / wavelength_m));
            let offset_m = Vec2::from(swing) * swing_m * smoothstep(0.0, wavelength_m, from_end_m);
            let at_m = (point.at_m + offset_m).clamp(Vec2::ZERO, self.land.size_m);

            let on_sketch = Nearest {
                distance_m: 0.0,
                along: point.along,
            };
            stations.push(Station {
                at_m,
                width_m: on_sketch.of(&sketch.widths_m),
                surface_m: 0.0,
                basin: self.basin_at(at_m),
                delta_m: 0.0,
            });
        }
        stations.dedup_by(|a, b| a.at_m == b.at_m);
        stations
    }

    /// Cuts the stations off where they end in water. Returns `None` if they end on dry land.
    fn end_at_mouth(
        &self,
        stations: &mut Vec<Station>,
        remarks: &mut Vec<String>,
    ) -> Option<RiverMouth> {
        if let Some((index, joined)) = self.confluence(stations) {
            let lost_m = polyline::length(&Vec::from_iter(
                stations[index..].iter().map(|station| station.at_m),
            ));
            if lost_m > NOTABLE_LOSS_WIDTHS * stations[index].width_m + FORK_REACH_M {
                remarks.push(format!(
                    "ends at [{:.0}, {:.0}], where it runs into another river",
                    joined.x, joined.y
                ));
            }
            let last = Station {
                at_m: joined,
                ..stations[index]
            };
            stations.truncate(index);
            stations.push(last);
            return Some(RiverMouth::River);
        }

        let last = *stations.last()?;
        let (mouth, dry_end) = if last.basin.is_some() {
            (
                RiverMouth::Lake,
                stations
                    .iter()
                    .rposition(|station| station.basin != last.basin),
            )
        } else if self.is_sea(last.at_m) {
            (
                RiverMouth::Sea,
                stations
                    .iter()
                    .rposition(|station| !self.is_sea(station.at_m)),
            )
        } else {
            let from_edge_m = last.at_m.min(self.land.size_m - last.at_m).min_element();
            return (from_edge_m < EDGE_CELLS * self.land.cell_m().x).then_some(RiverMouth::Edge);
        };
        stations.truncate(dry_end.unwrap_or(0) + 1 + OVERLAP_STATIONS);
        Some(mouth)
    }

    /// Returns the first station that runs into an earlier river, and the point that it joins. A
    /// fork must first get clear of the river that it leaves.
    fn confluence(&self, stations: &[Station]) -> Option<(usize, Vec2)> {
        let mut is_clear = false;
        for (index, station) in stations.iter().enumerate() {
            if station.basin.is_some() || self.is_sea(station.at_m) {
                continue;
            }
            let touching_m = station.width_m / 4.0 + self.land.cell_m().x * STEP_CELLS;
            if !is_clear {
                is_clear = self
                    .river_near(station.at_m, touching_m + FORK_REACH_M)
                    .is_none();
            } else if let Some(joined) = self.river_near(station.at_m, touching_m) {
                return Some((index, joined.at_m));
            }
        }
        None
    }

    /// Makes the stations start at the shore of their lake, or in the river that they fork from.
    fn start_at_head(&self, stations: &mut Vec<Station>) -> RiverHead {
        let Some(&first) = stations.first() else {
            return RiverHead::Spring;
        };
        if first.basin.is_some() {
            let in_lake = stations
                .iter()
                .take_while(|station| station.basin == first.basin)
                .count();
            stations.drain(..in_lake.saturating_sub(OVERLAP_STATIONS));
            return RiverHead::Lake;
        }
        let Some(parent) = self.river_near(first.at_m, FORK_REACH_M) else {
            return RiverHead::Spring;
        };

        let step_m = STEP_CELLS * self.land.cell_m().min_element();
        let link_m = polyline::subdivided(&[parent.at_m, first.at_m], step_m);
        stations.splice(
            ..1,
            link_m.into_iter().map(|at_m| Station { at_m, ..first }),
        );
        RiverHead::River
    }
}
