//! Traces the network of rivers: where they start, and which height samples each one runs through.
//!
//! A river starts where enough rain has gathered, and follows the drainage. At a confluence the
//! larger stream goes on and the smaller ends. A *stem* is the path from a source to such an end or
//! to an outlet. Lakes cut a stem into *reaches*, and each reach becomes one [`River`].

use super::drainage::Drainage;
use super::lakes::LakeMap;
use super::river_course::{CourseBuilder, DEFAULT_CATCHMENT};
use crate::project::Springs;
use glam::Vec2;
use worldloom_runtime::geometry::{HeightField, Key};
use worldloom_runtime::world::layout::{River, RiverHead};

/// With the project's rivers setting at this value, a river starts where the flow reaches
/// [`DEFAULT_CATCHMENT`].
const DEFAULT_PERCENT: f32 = 50.0;
/// The flow from a spring that the designer has added.
const SPRING_FLOW: f32 = 2.0 * DEFAULT_CATCHMENT;
/// The shortest natural river, as a fraction of the world's size.
const MIN_LENGTH_FRACTION: f32 = 0.035;
/// The designer's removal of a source applies within this fraction of the world's size, since
/// sources move when the land changes.
const REMOVAL_RADIUS_FRACTION: f32 = 0.03;
/// Stands for no sample or no river, in tables that have an entry for every sample.
pub const NONE: u32 = u32::MAX;

/// The land and the water that rivers are traced from.
pub struct RiverNetwork<'a> {
    pub field: &'a HeightField,
    pub drainage: &'a Drainage,
    pub sea_level_m: f32,
    pub lakes: &'a LakeMap,
    /// The drawn rivers, which come first in the result.
    pub fixed: &'a [River],
    /// The index of the drawn river that covers each sample, or [`NONE`].
    pub fixed_at: &'a [u32],
    /// The flow through each sample, as a fraction of the rain on the whole world.
    pub flows: &'a mut [f32],
    pub key: Key,
}

impl RiverNetwork<'_> {
    /// Traces the rivers: the higher `percent` is, the more of them. Also adds the flow of the
    /// designer's springs to `flows`.
    pub fn trace(&mut self, percent: f32, springs: &Springs) -> Vec<River> {
        let min_flow = DEFAULT_CATCHMENT * (DEFAULT_PERCENT / percent).powi(2);
        let mut sources = self.natural_sources(min_flow);
        for &fraction in &springs.removed {
            self.remove_nearest_source(&mut sources, fraction * self.field.size_m);
        }

        let added_springs = self.add_springs(&springs.added);
        sources.extend(&added_springs);

        self.rivers_along(&self.stems(&sources), &added_springs)
    }

    /// Returns the samples where the flow first reaches `min_flow`, and a long enough river
    /// follows.
    fn natural_sources(&self, min_flow: f32) -> Vec<usize> {
        let mut is_source: Vec<bool> = self.flows.iter().map(|&flow| flow >= min_flow).collect();
        // A sample is not a source if a neighbour that drains into it already has enough flow.
        for (sample, &receiver) in self.drainage.receivers.iter().enumerate() {
            is_source[receiver as usize] &= self.flows[sample] < min_flow;
        }
        let candidates: Vec<usize> = (0..is_source.len())
            .filter(|&sample| is_source[sample])
            .collect();

        self.stems(&candidates)
            .iter()
            .filter(|stem| self.is_long_enough(stem))
            .map(|stem| stem[0])
            .collect()
    }

    fn is_long_enough(&self, stem: &[usize]) -> bool {
        let samples_above_lake = stem
            .iter()
            .take_while(|&&sample| self.lakes.at(sample).is_none())
            .count();
        let length_m = stem.len() as f32 * self.field.cell_m().x;
        samples_above_lake > 1
            && length_m >= MIN_LENGTH_FRACTION * self.course_builder().world_side_m()
    }

    /// Removes the source that is nearest to a position, unless it is far away.
    fn remove_nearest_source(&self, sources: &mut Vec<usize>, at_m: Vec2) {
        let builder = self.course_builder();
        let nearest = sources
            .iter()
            .map(|&source| builder.position_m(source).distance(at_m))
            .enumerate()
            .min_by(|(_, a), (_, b)| a.total_cmp(b));

        if let Some((index, distance_m)) = nearest
            && distance_m < REMOVAL_RADIUS_FRACTION * builder.world_side_m()
        {
            sources.remove(index);
        }
    }

    /// Adds the flow of the designer's springs, and returns their samples. `fractions` are their
    /// positions, from 0 to 1 from the world's north-west corner.
    fn add_springs(&mut self, fractions: &[Vec2]) -> Vec<usize> {
        let grid = &self.field.heights_m;
        let mut springs = Vec::new();
        for &fraction in fractions {
            let (x, z) = grid.nearest_cell(fraction);
            let spring = z * grid.width() + x;
            for sample in self.drainage.path_from(spring) {
                self.flows[sample] += SPRING_FLOW;
            }
            springs.push(spring);
        }
        springs
    }

    /// Returns the stem of each source that is not downstream of another. They are sorted by
    /// falling flow, so that a tributary comes after the stream that it joins.
    fn stems(&self, sources: &[usize]) -> Vec<Vec<usize>> {
        let main_donors = self.main_donors(sources);
        let mut stems: Vec<Vec<usize>> = sources
            .iter()
            .filter(|&&source| main_donors[source] == NONE)
            .map(|&source| self.stem_from(source, &main_donors))
            .filter(|stem| stem.len() > 1)
            .collect();

        // The last sample may be a confluence, whose flow is that of both streams.
        let outflow = |stem: &[usize]| self.flows[stem[stem.len() - 2]];
        stems.sort_by(|a, b| outflow(b).total_cmp(&outflow(a)).then(a[0].cmp(&b[0])));
        stems.dedup();
        stems
    }

    /// Returns, for each sample downstream of a source, its main donor: the neighbour that its
    /// largest inflow comes from. Other samples get [`NONE`].
    fn main_donors(&self, sources: &[usize]) -> Vec<u32> {
        let mut main_donors = vec![NONE; self.flows.len()];
        for &source in sources {
            let mut donor = source;
            for sample in self.drainage.path_from(source).skip(1) {
                let rival = main_donors[sample];
                if rival == NONE || self.flows[donor] > self.flows[rival as usize] {
                    main_donors[sample] = donor as u32;
                }
                // An earlier source has covered the rest of the path.
                if rival != NONE {
                    break;
                }
                donor = sample;
            }
        }
        main_donors
    }

    /// Returns the samples from a source down to its outlet, or to where it meets a larger stream.
    fn stem_from(&self, source: usize, main_donors: &[u32]) -> Vec<usize> {
        let mut stem = vec![source];
        let mut donor = source;
        for sample in self.drainage.path_from(source).skip(1) {
            stem.push(sample);
            if main_donors[sample] as usize != donor {
                break;
            }
            donor = sample;
        }
        stem
    }

    /// Makes a river of every reach of the stems.
    fn rivers_along(&self, stems: &[Vec<usize>], added_springs: &[usize]) -> Vec<River> {
        let builder = self.course_builder();
        let mut rivers = self.fixed.to_vec();
        let mut river_at = self.fixed_at.to_vec();

        for reach in stems.iter().flat_map(|stem| self.reaches(stem)) {
            let last = reach.len() - 1;
            let head = if self.lakes.at(reach[0]).is_some() {
                RiverHead::Lake
            } else if added_springs.contains(&reach[0]) {
                RiverHead::Spring
            } else {
                RiverHead::Source
            };
            // `NONE` is out of range, so `get` gives `None` where there is no river to join.
            let joined = rivers.get(river_at[reach[last]] as usize);
            let river = builder.river(reach, head, joined);

            for &sample in &reach[..last] {
                river_at[sample] = rivers.len() as u32;
            }
            rivers.push(river);
        }
        rivers
    }

    /// Splits a stem at its lakes. Each part includes the lake sample at either end.
    fn reaches<'a>(&self, stem: &'a [usize]) -> Vec<&'a [usize]> {
        let is_in_lake = |index: usize| self.lakes.at(stem[index]).is_some();

        let mut reaches = Vec::new();
        let mut start = 0;
        for end in 1..stem.len() {
            if end + 1 == stem.len() || is_in_lake(end) {
                let is_step_within_lake = end == start + 1 && is_in_lake(start);
                if !is_step_within_lake {
                    reaches.push(&stem[start..=end]);
                }
                start = end;
            }
        }
        reaches
    }

    fn course_builder(&self) -> CourseBuilder<'_> {
        CourseBuilder {
            field: self.field,
            sea_level_m: self.sea_level_m,
            lakes: self.lakes,
            flows: self.flows,
            key: self.key,
        }
    }
}
