//! Rivers rise where enough rain has gathered, and follow the drainage. At a fork the larger keeps its identity.

use super::drainage::Drainage;
use crate::project::Springs;
use glam::Vec2;
use worldloom_runtime::geometry::{Grid, HeightField, Key, noise, polyline, smoothstep};
use worldloom_runtime::world::layout::{Lake, River, RiverHead, RiverMouth, flat};

/// The share of the world that must drain through a place for a river to rise there, at the usual setting.
const USUAL_CATCHMENT: f32 = 0.005;
/// As shares of the world's size: the shortest natural river, and how far a source may move and still be dried up.
const SHORTEST: f32 = 0.035;
const DRYING_REACH: f32 = 0.03;
const NONE: u32 = u32::MAX;

pub struct Basin<'a> {
    pub field: &'a HeightField,
    pub drainage: &'a Drainage,
    pub sea_level_m: f32,
    pub lakes: &'a [Lake],
    pub lake_numbers: &'a Grid<u32>,
    /// As a share of the rain on the whole world.
    pub flows: Vec<f32>,
    pub key: Key,
}

impl Basin<'_> {
    fn place_m(&self, sample: usize) -> Vec2 {
        let width = self.field.heights_m.width();
        Vec2::new((sample % width) as f32, (sample / width) as f32) * self.field.cell_m()
    }

    fn lake(&self, sample: usize) -> Option<&Lake> {
        self.lakes
            .get((self.lake_numbers.cells()[sample] as usize).wrapping_sub(1))
    }

    /// From a sample to its outlet.
    fn way_down(&self, from: usize) -> impl Iterator<Item = usize> + use<'_> {
        std::iter::successors(Some(from), |&at| {
            Some(self.drainage.receivers[at] as usize).filter(|&next| next != at)
        })
    }

    pub fn rivers(&mut self, percent: f32, springs: &Springs) -> Vec<River> {
        let sources =
            self.natural_sources(USUAL_CATCHMENT * (50.0 / percent).powi(2), &springs.dried);
        let grid = &self.field.heights_m;
        let cells = springs.added.iter().map(|&place| grid.nearest_cell(place));
        let added: Vec<usize> = cells.map(|(x, z)| z * grid.width() + x).collect();
        for sample in added
            .iter()
            .flat_map(|&spring| self.way_down(spring))
            .collect::<Vec<_>>()
        {
            self.flows[sample] += 2.0 * USUAL_CATCHMENT;
        }
        let mut rivers = Vec::<River>::new();
        let mut river_at = vec![NONE; self.flows.len()];
        for stem in self.stems(&[sources, added.clone()].concat()) {
            // Each reach has the sample of lake or river that it starts from or ends in.
            let mut start = 0;
            for end in (1..stem.len())
                .filter(|&end| end + 1 == stem.len() || self.lake(stem[end]).is_some())
            {
                let reach = &stem[std::mem::replace(&mut start, end)..=end];
                if reach.len() > 2 || self.lake(reach[0]).is_none() {
                    let joined = rivers.get(river_at[stem[end]] as usize);
                    let river = self.river(reach, joined, added.contains(&reach[0]));
                    reach[..reach.len() - 1]
                        .iter()
                        .for_each(|&sample| river_at[sample] = rivers.len() as u32);
                    rivers.push(river);
                }
            }
        }
        rivers
    }

    fn natural_sources(&self, catchment: f32, dried: &[Vec2]) -> Vec<usize> {
        let mut is_source: Vec<bool> = self.flows.iter().map(|&flow| flow >= catchment).collect();
        for (sample, &receiver) in self.drainage.receivers.iter().enumerate() {
            is_source[receiver as usize] &= self.flows[sample] < catchment;
        }
        let world_m = self.field.size_m.element_product().sqrt();
        let candidates: Vec<usize> = (0..is_source.len())
            .filter(|&sample| is_source[sample])
            .collect();
        let is_long = |stem: &Vec<usize>| {
            let above_lake = stem
                .iter()
                .take_while(|&&sample| self.lake(sample).is_none())
                .count();
            above_lake > 1 && stem.len() as f32 * self.field.cell_m().x >= SHORTEST * world_m
        };
        let mut sources: Vec<usize> = self
            .stems(&candidates)
            .into_iter()
            .filter(is_long)
            .map(|stem| stem[0])
            .collect();
        for place in dried {
            let distance_m = |index: usize| {
                self.place_m(sources[index])
                    .distance(*place * self.field.size_m)
            };
            let nearest =
                (0..sources.len()).min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)));
            nearest
                .filter(|&index| distance_m(index) < DRYING_REACH * world_m)
                .map(|index| sources.remove(index));
        }
        sources
    }

    /// The samples from each source down to its outlet, or to where it meets a larger stream, which comes before it.
    fn stems(&self, sources: &[usize]) -> Vec<Vec<usize>> {
        let mut largest_donor = vec![NONE; self.flows.len()];
        for &source in sources {
            for (sample, receiver) in self.way_down(source).zip(self.way_down(source).skip(1)) {
                let rival = largest_donor[receiver];
                if rival == NONE || self.flows[sample] > self.flows[rival as usize] {
                    largest_donor[receiver] = sample as u32;
                }
                if rival != NONE {
                    break;
                }
            }
        }
        let stem = |source: usize| {
            let (mut stem, mut is_main) = (vec![source], true);
            for sample in self.way_down(source).skip(1) {
                if is_main {
                    is_main = largest_donor[sample] as usize == stem[stem.len() - 1];
                    stem.push(sample);
                }
            }
            stem
        };
        let heads = sources
            .iter()
            .filter(|&&source| largest_donor[source] == NONE);
        let mut stems: Vec<Vec<usize>> = heads
            .map(|&source| stem(source))
            .filter(|stem| stem.len() > 1)
            .collect();
        let size = |stem: &[usize]| self.flows[stem[stem.len() - 2]];
        stems.sort_by(|a, b| size(b).total_cmp(&size(a)).then(a[0].cmp(&b[0])));
        stems.dedup();
        stems
    }

    fn river(&self, reach: &[usize], joined: Option<&River>, is_spring: bool) -> River {
        let (field, last) = (self.field, reach.len() - 1);
        let mut line: Vec<Vec2> = reach.iter().map(|&sample| self.place_m(sample)).collect();
        let (lake_above, ground_m) = (self.lake(reach[0]), field.heights_m.cells()[reach[last]]);
        let (ends_in, end_m) = match (self.lake(reach[last]), joined) {
            (Some(lake), _) => (RiverMouth::Lake, lake.level_m),
            _ if ground_m < self.sea_level_m => (RiverMouth::Sea, self.sea_level_m),
            (_, Some(larger)) => {
                let distance_m = |point: &[f32; 3]| flat(*point).distance(line[last]);
                let fork = larger
                    .points
                    .iter()
                    .copied()
                    .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
                line[last] = fork.map_or(line[last], flat);
                (RiverMouth::River, fork.map_or(ground_m, |fork| fork[1]))
            }
            _ => (RiverMouth::Edge, self.sea_level_m),
        };
        // Wide enough for the grid to hold a bed, and no wider than a great river.
        let usual_width_m = (field.size_m.element_product().sqrt() / 700.0)
            .min(30.0)
            .max(field.cell_m().x * 0.6);
        let width_m = |index: usize| {
            let growth = if lake_above.is_some() {
                1.0
            } else {
                0.3 + 0.7 * smoothstep(0.0, 14.0, index as f32)
            };
            let flow = self.flows[reach[index.min(last - 1)]];
            growth * usual_width_m * libm::powf((flow / USUAL_CATCHMENT).max(0.3), 0.4)
        };
        let widths_m: Vec<f32> = (0..=last).map(width_m).collect();
        self.meander(&mut line, usual_width_m);
        let mut surface_m = lake_above.map_or(f32::MAX, |lake| lake.level_m);
        let mut points = Vec::new();
        for (index, (&at_m, &width_m)) in line.iter().zip(&widths_m).enumerate() {
            if index > 0 || lake_above.is_none() {
                surface_m = surface_m.min(field.height_at(at_m) - 0.3 - 0.04 * width_m);
            }
            let is_mouth = index == last && ends_in != RiverMouth::Edge;
            points.push([
                at_m.x,
                if is_mouth {
                    end_m
                } else {
                    surface_m.max(end_m)
                },
                at_m.y,
            ]);
        }
        let source = if is_spring {
            RiverHead::Spring
        } else {
            RiverHead::Source
        };
        River {
            points,
            widths_m,
            starts_at: lake_above.map_or(source, |_| RiverHead::Lake),
            ends_in,
        }
    }

    /// Smooths away the grid's corners, and lets the line swing where the land beside it is level. Its ends stay put.
    fn meander(&self, line: &mut [Vec2], width_m: f32) {
        polyline::relax(line, 5);
        let (count, reach_m) = (line.len(), 4.0 * width_m);
        for (index, at_m) in line.iter_mut().enumerate() {
            let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .map(|way| self.field.height_at(*at_m + way * reach_m));
            let rise_m = around.into_iter().fold(f32::MIN, f32::max) - self.field.height_at(*at_m);
            let freedom = smoothstep(0.2, 0.03, rise_m / reach_m)
                * smoothstep(0.0, 8.0, index.min(count - 1 - index) as f32);
            let swing =
                [1, 2].map(|axis| noise::gradient(self.key.with(axis), *at_m / (3.5 * reach_m)));
            *at_m = (*at_m + Vec2::from(swing) * freedom * 1.8 * reach_m)
                .clamp(Vec2::ZERO, self.field.size_m);
        }
        polyline::relax(line, 2);
    }
}
