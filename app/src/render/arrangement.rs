//! Gathers instances into the cells of a quadtree, small near the eye and large far from it, so that a view takes few
//! draw calls. Each instance gets a level by its size on screen. Cells and levels both change late, so that a camera
//! that trembles at a threshold changes nothing.

use super::census::Census;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::collections::HashMap;
use std::sync::Arc;
use worldloom_runtime::World;
use worldloom_runtime::geometry::Bounds;

const SMALLEST_CELL_M: f32 = 48.0;
/// A cell is split when it is nearer than this many times its side, and joined again when it is farther than that.
const SPLIT_AT: [f32; 2] = [1.0, 1.3];
/// Pixels a metre are counted in steps of this many to a doubling.
const STEPS_AN_OCTAVE: f32 = 3.0;
/// How far past the end of its step a cell may go before it takes the next.
const SLACK_STEPS: f32 = 0.4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Member {
    pub level: u8,
    pub batch: u32,
    pub instance: u32,
}

pub struct Cell {
    pub members: Vec<Member>,
    /// The logarithm of the pixels that a metre covers there.
    step: i32,
}

/// Remembers its last answer, to give it again where it can.
#[derive(Default)]
pub struct Arranger {
    /// By depth and place: a cell's step, or `None` if it was split.
    last: HashMap<(u8, [i32; 2]), Option<i32>>,
    /// The steps by which everything was coarsened to keep to the budget.
    thrift: i32,
}

impl Arranger {
    /// `focal_px` is the pixels that a metre covers from a metre away.
    pub fn gather(
        &mut self,
        world: &World,
        census: &[Arc<Census>],
        eye: Vec3,
        focal_px: f32,
    ) -> Vec<Cell> {
        let each = census.iter().zip(0..).flat_map(|(own, batch)| {
            own.bounds.iter().zip(0..).map(move |(bounds, instance)| {
                (
                    bounds.centre(),
                    Member {
                        level: 0,
                        batch,
                        instance,
                    },
                )
            })
        });
        let side_m = SMALLEST_CELL_M
            * (world.config.size_m.max_element() / SMALLEST_CELL_M)
                .log2()
                .ceil()
                .max(0.0)
                .exp2();
        let (mut ahead, mut cells, last) = (
            vec![(0, Vec2::ZERO, Vec::from_iter(each))],
            Vec::new(),
            std::mem::take(&mut self.last),
        );
        while let Some((depth, corner, members)) = ahead.pop() {
            let Some(bounds) = Bounds::around(members.iter().map(|(centre, _)| *centre)) else {
                continue;
            };
            let (side_m, distance_m, name) = (
                side_m / f32::from(depth).exp2(),
                bounds.distance_to(eye).max(1.0),
                (depth, corner.as_ivec2().to_array()),
            );
            if side_m > SMALLEST_CELL_M * 1.5
                && distance_m < side_m * SPLIT_AT[usize::from(last.get(&name) == Some(&None))]
            {
                let mut quarters = [0.0, 1.0, 2.0, 3.0].map(|index: f32| {
                    (
                        depth + 1,
                        corner + Vec2::new(index % 2.0, (index / 2.0).floor()) * side_m / 2.0,
                        Vec::new(),
                    )
                });
                members.into_iter().for_each(|member| {
                    quarters[member.0.xz().cmpge(corner + side_m / 2.0).bitmask() as usize]
                        .2
                        .push(member)
                });
                ahead.extend(quarters);
                self.last.insert(name, None);
                continue;
            }
            let exact = (focal_px / (distance_m + 0.2 * side_m)).log2() * STEPS_AN_OCTAVE;
            let step = last
                .get(&name)
                .copied()
                .flatten()
                .filter(|&step| (exact - step as f32).abs() < 0.5 + SLACK_STEPS)
                .unwrap_or(exact.round() as i32);
            self.last.insert(name, Some(step));
            cells.push(Cell {
                members: members.into_iter().map(|(_, member)| member).collect(),
                step,
            });
        }
        cells
    }

    /// Gives every member its level: a forced one, or else by its size. Far things are coarsened first, to keep to
    /// `budget`. Returns whether any had to be.
    pub fn choose_levels(
        &mut self,
        world: &World,
        census: &[Arc<Census>],
        cells: &mut [Cell],
        forced: Option<u8>,
        budget: usize,
    ) -> bool {
        const FORCED_STEPS: i32 = 27;
        let coarsest = world.level_count() - 1;
        let mut assign = |thrift: i32| {
            let mut total = 0;
            for Cell { members, step } in cells.iter_mut() {
                let boost = if forced.is_none() {
                    0
                } else if thrift == 0 {
                    200
                } else {
                    FORCED_STEPS
                };
                let per_metre = ((*step + boost - thrift) as f32 / STEPS_AN_OCTAVE).exp2();
                for Member {
                    level,
                    batch,
                    instance,
                } in members
                {
                    let own = &census[*batch as usize];
                    let by_size = world
                        .config
                        .viewing
                        .level_for(own.sizes_m[*instance as usize] * per_metre);
                    *level = if own.is_complete() {
                        by_size.max(forced.unwrap_or(0)).min(coarsest)
                    } else {
                        coarsest
                    };
                    total += own.triangles[usize::from(*level)][*instance as usize] as usize;
                }
            }
            total
        };
        let mut thrift = if forced.is_some() { 0 } else { self.thrift };
        while thrift > 0 && assign(thrift - 1) < budget / 100 * 85 {
            thrift -= 1;
        }
        while assign(thrift) > budget && thrift < 2 * FORCED_STEPS {
            thrift += 1;
        }
        self.thrift = if forced.is_some() {
            self.thrift
        } else {
            thrift
        };
        thrift > 0
    }
}
